#include "host_shader.hpp"

#include <regex>
#include <utility>

#include "../operations/configurations.hpp"
#include "front_end.hpp"
#include "pasted.hpp"
#include "support/results.hpp"

namespace upsweep::test {
namespace {

/// A scan of 128 lanes and a shuffle of its result are eight exchanges in a row.
constexpr int emulation_dispatches = 9;
constexpr std::size_t max_exchanges = 128;

std::string define(const std::string& name, const std::string& value) {
    return "#define " + name + ' ' + value + '\n';
}

Result<std::vector<std::uint32_t>> spirv_of(const std::string& source) {
    const compiler::Includer include = [](const std::string& name,
                                          const std::string& /*includer*/) {
        return std::optional(compiler::SourceFile{name, glsl_text(name)});
    };
    try {
        return compiler::compile_to_spirv({{{"host.comp", source}}, {}, include});
    } catch (const compiler::CompileError& error) {
        return Error{ErrorCode::failed, error.what()};
    }
}

std::string source_of(const Setup& setup, const std::string& file) {
    std::string source = setup.lines() + "#include \"" + file + "\"\n";
    if (setup.subgroups != Subgroups::emulated) {
        return source;
    }
    const std::regex built_in(R"(\b(?:gl_(Subgroup)|(subgroup(?:Shuffle|Ballot))))");
    return std::regex_replace(pasted(source), built_in, "emulated_$1$2");
}

standalone::Buffer garbage(standalone::Gpu& gpu, std::size_t pairs) {
    standalone::Buffer buffer = must(gpu.create_buffer(pairs * sizeof(Pair)));
    must(gpu.write(buffer.range(), Pairs(pairs, {0xDEADDEAD, 0xDEADDEAD}).data()));
    return buffer;
}

}  // namespace

std::string Setup::lines() const {
    std::string text = define("WIDTH", std::to_string(shape[0])) +
                       define("HEIGHT", std::to_string(shape[1])) +
                       define("DEPTH", std::to_string(shape[2]));
    text += subgroups == Subgroups::none ? "" : define("UPSWEEP_SUBGROUPS", "1");
    text += subgroups == Subgroups::emulated ? define("EMULATED", "1") : "";
    text +=
        subgroup_size == 0 ? "" : define("UPSWEEP_SUBGROUP_SIZE", std::to_string(subgroup_size));
    return text + (scope.empty() ? "" : define("SCOPED", scope));
}

Result<Kernel> compile_as_a_host(Api api, const std::string& source, bool subgroups) {
    std::string text = api == Api::vulkan ? "#version 450\n"
                       : api == Api::gl   ? "#version 430\n"
                                          : "#version 310 es\n";
    if (subgroups) {
        // The harness uses built-ins before it includes the file, which asks for the rest on
        // Vulkan.
        text += "#extension GL_KHR_shader_subgroup_basic : require\n";
    }
    if (subgroups && api != Api::vulkan) {
        text += "#extension GL_KHR_shader_subgroup_ballot : require\n";
        text += "#extension GL_KHR_shader_subgroup_shuffle : require\n";
    }
    Shader shader;
    shader.name = "host";
    shader.bindings = source.find("EMULATED") == std::string::npos ? 2 : 4;
    std::vector<std::uint32_t> spirv;
    if (api == Api::vulkan) {
        auto compiled = spirv_of(text + source);
        if (!compiled) {
            return compiled.error();
        }
        spirv = *std::move(compiled);
        shader.spirv = spirv;
    } else {
        text += pasted(source);
        shader.glsl = shader.essl = {text.data(), text.size()};
    }
    return Kernel::create(gpu({api}).device(), shader, {.subgroups = subgroups});
}

HostShader::HostShader(Api api, const Setup& setup, const std::string& file)
    : gpu_(gpu({api})),
      setup_(setup),
      kernel_(must(
          compile_as_a_host(api, source_of(setup, file), setup.subgroups == Subgroups::real))) {}

std::vector<Pairs> HostShader::run(const Settings& settings, const std::vector<Pairs>& inputs,
                                   std::size_t emitted) const {
    const std::size_t threads = setup_.threads();
    const bool emulated = setup_.subgroups == Subgroups::emulated;
    // A GPU shows races once its workgroups compete.
    const std::uint32_t workgroups = emulated ? 1 : depth() == Depth::full ? 512 : 2;

    Pairs values;
    for (const Pairs& input : inputs) {
        values.insert(values.end(), input.begin(), input.end());
    }
    const std::uint64_t value_bytes = values.size() * sizeof(Pair);
    const standalone::Buffer input = must(gpu_.create_buffer(sizeof(settings) + value_bytes));
    must(gpu_.write({input.range().buffer, 0, sizeof(settings)}, &settings));
    must(gpu_.write({input.range().buffer, sizeof(settings), value_bytes}, values.data()));
    const standalone::Buffer output = garbage(gpu_, emitted * workgroups * threads);
    const std::size_t offers = emulated ? max_exchanges * threads : 1;
    const standalone::Buffer earlier = garbage(gpu_, offers);
    const standalone::Buffer later = garbage(gpu_, offers);

    Dispatch dispatch = {{input.range(), output.range(), earlier.range(), later.range()},
                         {workgroups, 1, 1}};
    must(gpu_.run([&](Encoder& encoder) {
        for (int done = 0; done < (emulated ? emulation_dispatches : 1); ++done) {
            must(encoder.dispatch(kernel_, dispatch));
            must(encoder.barrier());
            std::swap(dispatch.buffers[2], dispatch.buffers[3]);
        }
        return Result<void>();
    }));

    std::vector<Pairs> results(emitted, Pairs(workgroups * threads));
    const std::uint64_t bytes = workgroups * threads * sizeof(Pair);
    for (std::size_t call = 0; call < emitted; ++call) {
        must(gpu_.read({output.range().buffer, call * bytes, bytes}, results[call].data()));
    }
    return results;
}

}  // namespace upsweep::test
