#include "compile.hpp"

#include "front_end.hpp"
#include "instructions.hpp"
#include "plain_forms.hpp"
#include "translator.hpp"
#include "upsweep/compute.hpp"

namespace upsweep::compiler {
namespace {

void add_gl_texts(CompiledShader& shader, const std::string& file_name, Buffers buffers) {
    const bool wired = buffers == Buffers::wired;
    Translator desktop(shader.spirv);
    shader.glsl = desktop.to_gl(430, false, wired);
    check_gl_text({file_name + " as GLSL 430", shader.glsl});
    check_gl_text(
        {file_name + " as GLSL 460", "#version 460" + shader.glsl.substr(shader.glsl.find('\n'))});
    if (!desktop.uses(spv::CapabilityFloat64)) {
        shader.essl = Translator(shader.spirv).to_gl(310, true, wired);
        check_gl_text({file_name + " as ESSL 310", shader.essl});
    }
}

}  // namespace

CompiledShader translate(std::string name, std::vector<std::uint32_t> spirv,
                         const std::string& file_name, Names names, Buffers buffers) {
    validate(spirv, file_name);
    CompiledShader shader;
    shader.name = std::move(name);
    shader.spirv = std::move(spirv);
    try {
        const Translator reflection(shader.spirv);
        shader.bindings = reflection.bindings(max_bindings +
                                              (buffers == Buffers::wired ? max_custom_buffers : 0));
        shader.constant_bytes = reflection.constant_bytes();
        if (names == Names::strip) {
            shader.spirv = strip_names(shader.spirv);
        }
        add_gl_texts(shader, file_name, buffers);
    } catch (const spirv_cross::CompilerError& error) {
        throw CompileError(file_name + ": " + error.what());
    }
    return shader;
}

CompiledShader compile(std::string name, const Source& source, Names names) {
    return translate(std::move(name), with_plain_forms(compile_to_spirv(source)),
                     source.files.back().name, names, Buffers::fixed);
}

}  // namespace upsweep::compiler
