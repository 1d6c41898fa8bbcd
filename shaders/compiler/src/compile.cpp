#include "compile.hpp"

#include "front_end.hpp"
#include "instructions.hpp"
#include "translator.hpp"

namespace upsweep::compiler {
namespace {

void translate(CompiledShader& shader, const std::string& file_name) {
    Translator desktop(shader.spirv);
    shader.glsl = desktop.to_gl(430, false);
    check_gl_text({file_name + " as GLSL 430", shader.glsl});
    check_gl_text(
        {file_name + " as GLSL 460", "#version 460" + shader.glsl.substr(shader.glsl.find('\n'))});
    if (!desktop.uses(spv::CapabilityFloat64)) {
        shader.essl = Translator(shader.spirv).to_gl(310, true);
        check_gl_text({file_name + " as ESSL 310", shader.essl});
    }
}

}  // namespace

CompiledShader compile(std::string name, const Source& source, Names names) {
    const std::string& file_name = source.files.back().name;
    CompiledShader shader;
    shader.name = std::move(name);
    shader.spirv = compile_to_spirv(source);
    try {
        const Translator reflection(shader.spirv);
        shader.bindings = reflection.bindings();
        shader.constant_bytes = reflection.constant_bytes();
        if (names == Names::strip) {
            shader.spirv = strip_names(shader.spirv);
        }
        translate(shader, file_name);
    } catch (const spirv_cross::CompilerError& error) {
        throw CompileError(file_name + ": " + error.what());
    }
    return shader;
}

}  // namespace upsweep::compiler
