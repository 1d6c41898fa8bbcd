// Samples tokens from the k likeliest of a vocabulary.

#include <algorithm>

#include "host.hpp"

namespace {

using namespace upsweep;
using recipe::Host;
using recipe::must;

/// The k likeliest tokens, and the running sum of their probabilities.
struct Candidates {
    std::vector<std::uint32_t> tokens;
    std::vector<float> sums;

    /// `draw` is from 0 to below 1. A token of probability 0 repeats the sum before it, and so is
    /// never the first above the mark.
    [[nodiscard]] std::uint32_t sample(double draw) const {
        return tokens[std::upper_bound(sums.begin(), sums.end(), draw * sums.back()) -
                      sums.begin()];
    }
};

Candidates likeliest(Host& host, Range probabilities, std::uint64_t vocabulary, std::uint64_t k) {
    // [sample]
    TopKOptions greatest;
    greatest.type = Type::f32;
    greatest.descending = true;
    greatest.indices = true;
    ScanOptions never_falling;
    never_falling.type = Type::f32;
    never_falling.monotone = true;
    const TopK top = must(TopK::create(host.device(), greatest));
    const Scan sum = must(Scan::create(host.device(), never_falling));

    TopKArguments best{probabilities, host.allocate(k * 4), vocabulary};
    best.k = k;
    best.indices = host.allocate(k * 4);
    best.scratch = host.allocate(std::max(top.scratch_size(best), sum.scratch_size(k)));
    const Range sums = host.allocate(k * 4);

    host.submit([&](Encoder& encoder) {
        must(top.record(encoder, best));
        must(encoder.barrier());
        must(sum.record(encoder, {best.output, sums, k, best.scratch}));
    });
    // [/sample]
    return {host.download<std::uint32_t>(best.indices), host.download<float>(sums)};
}

}  // namespace

int main() {
    standalone::Gpu gpu = must(standalone::open(Api::vulkan));
    Host host(gpu);
    std::vector<float> probabilities(32000);
    probabilities[31999] = 0.5F;
    probabilities[7] = 0.3F;
    probabilities[1234] = 0.2F;
    const Candidates candidates =
        likeliest(host, host.upload(probabilities), probabilities.size(), 40);
    for (const double draw : {0.0, 0.49, 0.51, 0.81, 0.999999}) {
        std::cout << draw << ": token " << candidates.sample(draw) << '\n';
    }
}
