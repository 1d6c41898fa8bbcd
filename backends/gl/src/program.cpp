#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "context.hpp"
#include "pruning.hpp"
#include "rewrites.hpp"
#include "upsweep/internal/driver_faults.hpp"

namespace upsweep::gl::detail {

class Program::ShaderObject {
public:
    explicit ShaderObject(const Functions& gl)
        : gl_(&gl), name_(gl.CreateShader(token::compute_shader)) {}
    ShaderObject(const ShaderObject&) = delete;
    ShaderObject& operator=(const ShaderObject&) = delete;
    ~ShaderObject() { gl_->DeleteShader(name_); }

    [[nodiscard]] Name name() const { return name_; }

    void compile(const std::string& source) const {
        const char* text = source.c_str();
        gl_->ShaderSource(name_, 1, &text, nullptr);
        gl_->CompileShader(name_);
    }

    [[nodiscard]] bool has_compiled() const {
        Int compiled = 0;
        gl_->GetShaderiv(name_, token::compile_status, &compiled);
        return compiled != 0;
    }

private:
    const Functions* gl_;
    Name name_;
};

namespace {

/// Defines the macros that shaders/compiler/src/gl_text.hpp explains.
std::string wiring_macros(const internal::Wiring& wiring) {
    std::string macros;
    for (std::uint32_t binding = 0; binding < wiring.ports.size(); ++binding) {
        const auto& port = wiring.ports[binding];
        if (!port) {
            continue;
        }
        const std::string suffix = std::to_string(binding) + ' ';
        const auto define = [&](const std::string& view) {
            const bool owns = port->owner == binding;
            macros.append(owns ? "#define BINDING_" : "#define ").append(view).append(suffix);
            macros.append(owns ? "" : view).append(std::to_string(owns ? port->slot : port->owner));
            macros += '\n';
        };
        define("words_");
        if (port->quad_view) {
            define("quads_");
        }
    }
    return macros;
}

/// SPIRV-Cross turns specialization constants into macros, which must follow the `#version` line.
std::string specialize(std::string_view text, const internal::KernelRequest& request) {
    const Span<std::uint32_t> values = request.options.specialization;
    const std::size_t body = text.find('\n') + 1;
    std::string source(text.substr(0, body));
    for (std::size_t id = 0; id < values.size(); ++id) {
        source += "#define SPIRV_CROSS_CONSTANT_ID_" + std::to_string(id) + ' ' +
                  std::to_string(values[id]) + "u\n";
    }
    if (!request.wiring) {
        return source.append(text.substr(body));
    }
    return source + wiring_macros(*request.wiring) + prune(text.substr(body), values);
}

Error rejection(const Shader& shader, const char* step,
                decltype(Functions::GetShaderInfoLog) get_log, Name object) {
    std::array<char, 512> log = {};
    get_log(object, static_cast<Int>(log.size()), nullptr, log.data());
    std::replace(log.begin(), log.end(), '\n', ' ');
    return internal::make_error(ErrorCode::failed, "shader", shader.name, " did not ", step, ": ",
                                log.data());
}

}  // namespace

Program::Program(const Context& context, const internal::KernelRequest& request)
    : KernelBackend(context, request), context_(&context), name_(context.gl().CreateProgram()) {}

Program::~Program() {
    if (context_->enter()) {
        context_->gl().DeleteProgram(name_);
    }
}

Result<void> Program::start_building(const internal::KernelRequest& request) {
    const Shader& shader = request.shader;
    const bool es = context_->profile().capabilities.api == Api::gles;
    const Span<char> text = es ? shader.essl : shader.glsl;
    if (text.empty()) {
        return internal::unsupported("shader", shader.name, " has no ", es ? "ESSL" : "GLSL");
    }
    const Functions& gl = context_->gl();
    shader_ = std::make_unique<ShaderObject>(gl);
    if (name_ == 0 || shader_->name() == 0) {
        return internal::make_error(ErrorCode::device_lost, "context", "is lost or not current");
    }
    std::string source = specialize({text.data(), text.size()}, request);
    if (has_fault(context_->profile(), internal::DriverFault::wrong_zero_comparison)) {
        source = without_zero_comparisons(source, request.options.specialization);
    }
    if (has_fault(context_->profile(), internal::DriverFault::wrong_boolean_negation)) {
        source = without_negations(source);
    }
    shader_->compile(source);
    gl.AttachShader(name_, shader_->name());
    gl.LinkProgram(name_);
    if (context_->has_labels()) {
        const std::string label = std::string("upsweep ") + shader.name;
        // Every context takes labels of this length.
        const std::size_t length = std::min<std::size_t>(label.size(), 255);
        gl.ObjectLabel(token::program, name_, static_cast<Int>(length), label.c_str());
    }
    return {};
}

Result<void> Program::finish_building(const Shader& shader) {
    const Functions& gl = context_->gl();
    const bool linked = gl.program_has(name_, token::link_status);
    const std::unique_ptr<ShaderObject> object = std::move(shader_);
    gl.DetachShader(name_, object->name());
    if (!linked) {
        return object->has_compiled()
                   ? rejection(shader, "link", gl.GetProgramInfoLog, name_)
                   : rejection(shader, "compile", gl.GetShaderInfoLog, object->name());
    }
    constants_location_ = gl.GetUniformLocation(name_, "upsweep_constants");
    return {};
}

Result<internal::Kernels> Context::create_kernels(Span<internal::KernelRequest> requests) const {
    if (!enter()) {
        return abandoned_error();
    }
    if (gl().MaxShaderCompilerThreadsKHR != nullptr && requests.size() > 1) {
        // The host's limit stays as it is.
        gl().MaxShaderCompilerThreadsKHR(gl().get(token::max_shader_compiler_threads_khr));
    }
    std::vector<std::unique_ptr<Program>> programs;
    for (const internal::KernelRequest& request : requests) {
        programs.push_back(std::make_unique<Program>(*this, request));
        UPSWEEP_TRY(programs.back()->start_building(request));
    }
    internal::Kernels kernels;
    for (std::size_t i = 0; i < requests.size(); ++i) {
        UPSWEEP_TRY(programs[i]->finish_building(requests[i].shader));
        kernels.push_back(std::move(programs[i]));
    }
    return kernels;
}

}  // namespace upsweep::gl::detail
