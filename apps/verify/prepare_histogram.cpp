#include <algorithm>
#include <numeric>

#include "verify/arguments.hpp"
#include "verify/builder.hpp"
#include "verify/subject.hpp"

namespace upsweep::verify {
namespace {

/// Most have a bin. The others lie just past the last, or anywhere, or have a bin in their low
/// word.
Words random_bin_keys(Builder& builder, const HistogramOptions& options) {
    const Case& description = builder.description();
    const Format& format = format_of(options.type);
    Random& random = builder.random;
    const auto fresh = [&]() -> std::uint64_t {
        const std::uint64_t kind = random.below(16);
        const std::uint64_t near = random.below(options.bins + std::uint64_t{2});
        return kind == 0 ? random.next() : kind == 1 ? near + (std::uint64_t{1} << 32) : near;
    };
    std::vector<std::uint64_t> pool(description.distinct_keys);
    std::ranges::generate(pool, fresh);
    return make_scalars(format, description.count, [&](std::size_t /*index*/) {
        return pool.empty() ? fresh() : pool[random.below(pool.size())];
    });
}

}  // namespace

Trial prepare(standalone::Gpu& gpu, const Histogram& histogram, const HistogramOptions& options,
              const Case& description) {
    Builder builder(gpu, description, options.gpu_count);
    const Storage storage = format_of(options.type).storage();
    Words keys = description.input.empty() ? random_bin_keys(builder, options) : description.input;
    const Words counts = reference_histogram(options, builder.live(keys, storage.words));

    HistogramArguments arguments = arguments_of(options, builder.description());
    arguments.input =
        builder.add_input({"input", description.offsets.input, std::move(keys), {}, {storage}},
                          options.custom != nullptr);
    arguments.output = builder.add_output({.name = "output",
                                           .offset = description.offsets.output,
                                           .expected = counts,
                                           .report = &Outcome::output},
                                          counts.size());
    if (options.offsets) {
        Words offsets(counts.size() + 1);
        std::partial_sum(counts.begin(), counts.end(), offsets.begin() + 1);
        arguments.offsets = builder.add_output({.name = "offsets",
                                                .offset = description.offsets.side,
                                                .expected = offsets,
                                                .report = &Outcome::indices},
                                               offsets.size());
    }
    arguments.gpu_count = builder.add_gpu_count();
    arguments.scratch = builder.add_scratch(histogram.scratch_size(description.count));
    return builder.finish(histogram, arguments);
}

}  // namespace upsweep::verify
