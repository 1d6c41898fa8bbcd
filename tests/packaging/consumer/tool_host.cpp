// Owns no device, and compiles the operator that comes on standard input.
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

#include <upsweep/compiler.hpp>
#include <upsweep/standalone.hpp>

#include "workload.hpp"

int main() {
    const std::string source(std::istreambuf_iterator<char>(std::cin), {});
    // [compile]
    const auto custom = upsweep::compiler::compile_operator(source, "last_odd.glsl");
    if (!custom) {
        std::cerr << custom.error().message << '\n';  // "last_odd.glsl:7: ..."
        return EXIT_FAILURE;
    }
    // [/compile]
    auto gpu = must(upsweep::standalone::open(upsweep::Api::gl));
    const Workload workload(gpu->device(), **custom);
    const auto buffer = must(gpu->create_buffer(Workload::buffer_bytes));
    (void)must(gpu->run(
        [&](upsweep::Encoder& encoder) { return workload.record(encoder, buffer->range()); }));
    std::vector<std::uint32_t> words(Workload::buffer_bytes / sizeof(std::uint32_t));
    (void)must(gpu->read(buffer->range(), words.data()));
    return Workload::check("tool_host", words.data());
}
