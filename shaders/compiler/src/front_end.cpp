#include "front_end.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <spirv-tools/libspirv.hpp>

#include <list>
#include <sstream>

namespace upsweep::compiler {
namespace {

enum class Target { gl, vulkan_1_0, vulkan_1_1 };

class IncludeAdapter : public glslang::TShader::Includer {
public:
    explicit IncludeAdapter(compiler::Includer include) : include_(std::move(include)) {}

    IncludeResult* includeLocal(const char* name, const char* includer,
                                std::size_t depth) override {
        // A file may include itself.
        constexpr std::size_t max_depth = 64;
        const auto file = include_ && depth < max_depth ? include_(name, includer) : std::nullopt;
        if (!file) {
            return nullptr;
        }
        const std::string& text = texts_.emplace_back(clean_text(file->text));
        return &results_.emplace_back(file->name, text.data(), text.size(), nullptr);
    }

    void releaseInclude(IncludeResult* /*result*/) override {}

private:
    compiler::Includer include_;
    std::list<std::string> texts_;
    std::list<IncludeResult> results_;
};

/// Turns "ERROR: file:line: '' : cause" into "file:line: cause".
void throw_first_message(const char* log, bool succeeded, const std::string& file_name) {
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        if (!starts_with(line, "ERROR: ") && !starts_with(line, "WARNING: ")) {
            continue;
        }
        line.erase(0, line.find(' ') + 1);
        line.erase(line.find_last_not_of(" \r") + 1);
        if (const auto no_token = line.find("'' : "); no_token != std::string::npos) {
            line.erase(no_token, line.find_first_not_of(' ', no_token + 4) - no_token);
        }
        if (starts_with(line, "Linking") || starts_with(line, "#version")) {
            line.insert(0, file_name + ": ");
        }
        if (std::string subject; line.back() == ':' && lines >> subject) {
            line += " " + subject.substr(0, subject.find('('));
        }
        throw CompileError(line);
    }
    if (!succeeded) {
        throw CompileError(file_name + ": does not compile");
    }
}

/// One use of glslang on a source, which must outlive it.
class Unit {
public:
    Unit(const Source& source, Target target) : includer_(source.include) {
        // Never finalized: the host may use glslang too, and its built-in tables are slow to make.
        [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();

        for (const SourceFile& file : source.files) {
            texts_.push_back(file.text.data());
            lengths_.push_back(static_cast<int>(file.text.size()));
            names_.push_back(file.name.c_str());
        }
        shader_.setStringsWithLengthsAndNames(texts_.data(), lengths_.data(), names_.data(),
                                              static_cast<int>(texts_.size()));
        if (target != Target::gl) {
            target_vulkan(source, target == Target::vulkan_1_1);
        }
    }

    std::string preprocess() {
        std::string text;
        const bool succeeded =
            shader_.preprocess(GetDefaultResources(), default_version, ENoProfile, false, false,
                               rules_, &text, includer_);
        throw_first_message(shader_.getInfoLog(), succeeded, names_.back());
        return text;
    }

    void parse() {
        const bool succeeded =
            shader_.parse(GetDefaultResources(), default_version, false, rules_, includer_);
        throw_first_message(shader_.getInfoLog(), succeeded, names_.back());
    }

    const glslang::TIntermediate& link() {
        parse();
        program_.addShader(&shader_);
        const bool succeeded = program_.link(rules_);
        throw_first_message(program_.getInfoLog(), succeeded, names_.back());
        return *program_.getIntermediate(EShLangCompute);
    }

private:
    static constexpr int default_version = 450;

    void target_vulkan(const Source& source, bool subgroups) {
        using namespace glslang;
        preamble_ = "#extension GL_GOOGLE_include_directive : enable\n";
        for (const auto& [name, value] : source.defines) {
            preamble_ += "#define " + name + " " + std::to_string(value) + "\n";
        }
        shader_.setPreamble(preamble_.c_str());
        shader_.setEnvInput(EShSourceGlsl, EShLangCompute, EShClientVulkan, 100);
        shader_.setEnvClient(EShClientVulkan,
                             subgroups ? EShTargetVulkan_1_1 : EShTargetVulkan_1_0);
        shader_.setEnvTarget(EShTargetSpv, subgroups ? EShTargetSpv_1_3 : EShTargetSpv_1_0);
        rules_ = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
    }

    IncludeAdapter includer_;
    std::vector<const char*> texts_;
    std::vector<int> lengths_;
    std::vector<const char*> names_;
    std::string preamble_;
    EShMessages rules_ = EShMsgDefault;
    glslang::TShader shader_{EShLangCompute};
    glslang::TProgram program_;
};

Target vulkan_target_of(const Source& source) {
    const bool subgroups = contains(preprocess(source), "#extension GL_KHR_shader_subgroup");
    return subgroups ? Target::vulkan_1_1 : Target::vulkan_1_0;
}

}  // namespace

void validate(const std::vector<std::uint32_t>& spirv, const std::string& file_name) {
    constexpr std::uint32_t spirv_1_0 = 0x10000;
    std::string cause;
    spvtools::SpirvTools tools(spirv.at(1) == spirv_1_0 ? SPV_ENV_VULKAN_1_0 : SPV_ENV_VULKAN_1_1);
    tools.SetMessageConsumer([&cause](spv_message_level_t, const char*, const spv_position_t&,
                                      const char* message) { cause += message; });
    if (!tools.Validate(spirv)) {
        throw CompileError(file_name + ": invalid SPIR-V: " + cause.substr(0, cause.find('\n')));
    }
}

std::string preprocess(const Source& source) {
    return Unit(source, Target::vulkan_1_0).preprocess();
}

void check_declarations(const Source& source) {
    Unit(source, vulkan_target_of(source)).parse();
}

std::vector<std::uint32_t> compile_to_spirv(const Source& source) {
    Unit unit(source, vulkan_target_of(source));
    std::vector<std::uint32_t> spirv;
    glslang::SpvOptions options;
    options.disableOptimizer = true;
    options.generateDebugInfo = source.with_lines;
    glslang::GlslangToSpv(unit.link(), spirv, &options);
    return spirv;
}

void check_gl_text(SourceFile file) {
    const Source source{{std::move(file)}};
    Unit(source, Target::gl).link();
}

}  // namespace upsweep::compiler
