#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <future>
#include <iostream>

#include "bench/harness.hpp"
#include "misbehaviour.hpp"
#include "support/results.hpp"
#include "verify/names.hpp"

namespace {

using namespace upsweep;
using test::must;

struct Flags {
    std::string api = "vulkan";
    bool no_subgroups = false;
    std::uint32_t log2_size = 28;
    std::vector<std::uint32_t> every = {512, 2};
};

struct Variant {
    std::string name;
    verify::AnyOperation operation;
};

std::vector<Variant> create_variants(standalone::Gpu& gpu, const bench::Row& row,
                                     const Flags& flags) {
    std::vector<Variant> variants;
    variants.push_back({"usual", must(verify::create_operation(gpu.device(), row.options))});
    for (const std::uint32_t every : flags.every) {
        const test::ScopedFaults faults(gpu, {.every = every});
        variants.push_back({fmt::format("1 tile in {} withheld", every),
                            must(verify::create_operation(gpu.device(), row.options))});
    }
    return variants;
}

void run(const Flags& flags) {
    auto gpu = must(
        standalone::open(verify::api_named(flags.api), {.allow_subgroups = !flags.no_subgroups}));
    bench::Row row = must(bench::find_row(fmt::format("scan-u32/2^{}", flags.log2_size)));
    std::get<ScanOptions>(row.options).algorithm = Algorithm::single_pass;
    auto pending_digest = std::async(std::launch::async, bench::expected_digest, row);
    const std::vector<Variant> variants = create_variants(gpu, row, flags);
    const std::uint32_t digest = pending_digest.get();

    fmt::print("{}/{}, single pass, on {}\n", flags.api, row.name(), gpu.info().name);
    auto harness = must(bench::Harness::create(gpu, bench::method_for(gpu.device())));
    std::optional<double> usual;
    for (const Variant& variant : variants) {
        const bench::Measurement measured = must(harness.measure(row, variant.operation));
        if (measured.digest != digest) {
            throw std::runtime_error(variant.name + ": the result is wrong");
        }
        usual = usual.value_or(measured.microseconds);
        fmt::print("{:<24} {:>12.1f} us {:>8.2f} x{}\n", variant.name, measured.microseconds,
                   measured.microseconds / *usual, measured.steady ? "" : "  (unsteady)");
    }
}

}  // namespace

int main(int argc, char** argv) try {
    Flags flags;
    CLI::App app("Times a u32 scan as usual, and with tiles that withhold their status.");
    app.option_defaults()->always_capture_default();
    app.add_option("--api", flags.api)->check(CLI::IsMember(verify::api_names));
    app.add_flag("--no-subgroups", flags.no_subgroups);
    app.add_option("--log2-size", flags.log2_size, "The scan has 2 to this power elements")
        ->check(CLI::Range(10, 28));
    app.add_option("--every", flags.every, "One tile in this many withholds its status")
        ->check(CLI::Range(2, 1 << 20));
    CLI11_PARSE(app, argc, argv);
    run(flags);
    return 0;
} catch (const std::exception& error) {
    std::cerr << "upsweep-fault-bench: " << error.what() << '\n';
    return 1;
}
