#include "emulator_jobs/jobs.hpp"

#include <array>

#include "field_bounds.hpp"
#include "luminance.hpp"
#include "set_bits.hpp"
#include "triangle_list.hpp"
#include "visible_spheres.hpp"

namespace recipe {

using namespace upsweep;

TriangleList list_triangles(Host& host, Range indices, std::uint32_t first, std::uint32_t count,
                            Topology topology) {
    // [triangles]
    ScanOptions options;
    options.custom = &triangle_list();
    const Scan scan = must(Scan::create(host.device(), options));

    // The total has two words. Its second is the first of the draw: the number of indices.
    const Range total_and_draw = host.upload<std::uint32_t>({0, 0, 1, 0, 0, 0});
    const Range list = host.allocate(std::uint64_t{count} * 12);
    ScanArguments arguments;
    arguments.count = count;
    arguments.scratch = host.allocate(scan.scratch_size(count));
    arguments.total = total_and_draw;
    arguments.custom = {{indices, list},
                        Value{std::array{first, static_cast<std::uint32_t>(topology)}}};
    host.submit([&](Encoder& encoder) { must(scan.record(encoder, arguments)); });
    // [/triangles]
    return {list, {total_and_draw.buffer, total_and_draw.offset + 4, 20}};
}

IndexList list_set_bits(Host& host, Range mask, std::uint64_t bits) {
    // [bits]
    CompactOptions options;
    options.custom = &set_bits();
    options.indices = true;
    const Compact compact = must(Compact::create(host.device(), options));

    CompactArguments arguments;
    arguments.count = bits;
    arguments.scratch = host.allocate(compact.scratch_size(bits));
    arguments.indices = host.allocate(bits * 4);
    arguments.kept_count = host.allocate(4);
    arguments.custom.buffers = {mask};
    host.submit([&](Encoder& encoder) { must(compact.record(encoder, arguments)); });
    // [/bits]
    return {arguments.indices, arguments.kept_count};
}

Range first_index_bounds(Host& host, Range draws, std::uint32_t stride, Range draw_count,
                         std::uint32_t max_draws) {
    ReduceOptions options;
    options.custom = &field_bounds();
    options.gpu_count = true;
    const Reduce reduce = must(Reduce::create(host.device(), options));

    ReduceArguments arguments;
    arguments.count = max_draws;
    arguments.gpu_count = draw_count;
    arguments.scratch = host.allocate(reduce.scratch_size(max_draws));
    arguments.output = host.allocate(8);
    // `firstIndex` is the third word of a draw.
    arguments.custom = {{draws}, Value{std::array{2U, stride / 4}}};
    host.submit([&](Encoder& encoder) { must(reduce.record(encoder, arguments)); });
    return arguments.output;
}

Buckets count_buckets(Host& host, Range keys) {
    constexpr std::uint64_t buckets = 256;
    HistogramOptions options = {buckets, Type::u8};
    options.offsets = true;
    const Histogram histogram = must(Histogram::create(host.device(), options));

    HistogramArguments arguments = {keys, host.allocate(buckets * 4), keys.size};
    arguments.scratch = host.allocate(histogram.scratch_size(keys.size));
    arguments.offsets = host.allocate((buckets + 1) * 4);
    host.submit([&](Encoder& encoder) { must(histogram.record(encoder, arguments)); });
    return {arguments.output, arguments.offsets};
}

Range luminance_histogram(Host& host, Range image, std::uint32_t width, std::uint32_t height,
                          std::uint32_t pitch) {
    HistogramOptions options = {256};
    options.custom = &luminance();
    const Histogram histogram = must(Histogram::create(host.device(), options));

    HistogramArguments arguments;
    arguments.count = std::uint64_t{width} * height;
    arguments.output = host.allocate(std::uint64_t{options.bins} * 4);
    arguments.custom = {{image}, Value{std::array{width, pitch}}};
    host.submit([&](Encoder& encoder) { must(histogram.record(encoder, arguments)); });
    return arguments.output;
}

IndexList cull(Host& host, Range spheres, Range planes, std::uint64_t capacity, Range draw) {
    // [cull]
    CompactOptions options;
    options.custom = &visible_spheres();
    options.indices = options.written_count = true;
    const Compact compact = must(Compact::create(host.device(), options));

    CompactArguments arguments;
    arguments.count = spheres.size / 16;
    arguments.scratch = host.allocate(compact.scratch_size(arguments.count));
    arguments.indices = host.allocate(capacity * 4);
    arguments.capacity = capacity;
    arguments.kept_count = host.allocate(4);
    // `instanceCount` is the second word of a draw.
    arguments.written_count = {draw.buffer, draw.offset + 4, 4};
    arguments.custom.buffers = {spheres, planes};
    host.submit([&](Encoder& encoder) { must(compact.record(encoder, arguments)); });
    // [/cull]
    return {arguments.indices, arguments.kept_count};
}

}  // namespace recipe
