// The manual's examples: a call of each operation, with its result checked.

#include <algorithm>
#include <array>

#include "integer_affine.hpp"
#include "recipes/host.hpp"

namespace {

using namespace upsweep;
using recipe::Host;
using recipe::must;

/// Prints the first elements of `range`, and ends the program unless they are `wanted`.
template <typename T = std::uint32_t>
void expect(Host& host, Range range, const std::vector<T>& wanted) {
    std::vector<T> found = host.download<T>(range);
    found.resize(std::min(found.size(), wanted.size()));
    for (const T& element : found) {
        std::cout << ' ' << element;
    }
    std::cout << '\n';
    if (found != wanted) {
        std::cerr << "that is not the result which the manual shows\n";
        std::exit(1);
    }
}

void show_scan(Host& host) {
    // [scan]
    const Scan scan = must(Scan::create(host.device(), {Type::u32, Kind::exclusive, Op::add}));

    ScanArguments call;
    call.input = host.upload<std::uint32_t>({3, 1, 4, 1});
    call.count = 4;
    call.output = host.allocate(16);
    call.total = host.allocate(4);
    call.scratch = host.allocate(scan.scratch_size(call.count));
    host.submit([&](Encoder& encoder) { must(scan.record(encoder, call)); });

    expect(host, call.output, {0, 3, 4, 8});
    expect(host, call.total, {9});
    // [/scan]
}

void show_segmented_scan(Host& host) {
    // [segments]
    ScanOptions options;
    options.layout = Layout::segments;
    const Scan scan = must(Scan::create(host.device(), options));

    ScanArguments call{host.upload<std::uint32_t>({3, 1, 4, 1, 5}), host.allocate(20), 5};
    call.segments.offsets = host.upload<std::uint32_t>({0, 2, 5});
    call.segments.count = 2;
    call.scratch = host.allocate(scan.scratch_size(call.count));
    host.submit([&](Encoder& encoder) { must(scan.record(encoder, call)); });

    expect(host, call.output, {3, 4, 4, 5, 10});
    // [/segments]
}

void show_tensor_scan(Host& host) {
    // [tensor]
    ScanOptions options;
    options.layout = Layout::tensor_axis;
    const Scan scan = must(Scan::create(host.device(), options));

    const std::array<std::uint64_t, 2> shape = {2, 3};
    ScanArguments call{host.upload<std::uint32_t>({1, 2, 3, 10, 20, 30}), host.allocate(24), 6};
    call.shape = shape;
    call.axis = 0;
    call.scratch = host.allocate(scan.scratch_size(call.count));
    host.submit([&](Encoder& encoder) { must(scan.record(encoder, call)); });

    expect(host, call.output, {1, 2, 3, 11, 22, 33});
    // [/tensor]
}

void show_reduce(Host& host) {
    // [reduce]
    const Reduce reduce = must(Reduce::create(host.device(), {Type::f32, Op::max}));

    ReduceArguments call{host.upload<float>({3, -1, 4.5, 1}), host.allocate(4), 4};
    call.scratch = host.allocate(reduce.scratch_size(call.count));
    host.submit([&](Encoder& encoder) { must(reduce.record(encoder, call)); });

    expect<float>(host, call.output, {4.5});
    // [/reduce]
}

void show_compact(Host& host) {
    // [compact]
    const Compact compact = must(Compact::create(host.device(), {Type::u32, Keep::greater}));

    CompactArguments call{host.upload<std::uint32_t>({3, 1, 4, 1, 5}), host.allocate(20), 5};
    call.operand = Value{2};
    call.kept_count = host.allocate(4);
    call.scratch = host.allocate(compact.scratch_size(call.count));
    host.submit([&](Encoder& encoder) { must(compact.record(encoder, call)); });

    expect(host, call.output, {3, 4, 5});
    expect(host, call.kept_count, {3});
    // [/compact]
}

void show_sort(Host& host) {
    // [sort]
    SortOptions options;
    options.payload_words = 1;
    const Sort sort = must(Sort::create(host.device(), options));

    SortArguments call{host.upload<std::uint32_t>({3, 1, 4, 1}), host.allocate(16), 4};
    call.payload_input = host.upload<std::uint32_t>({10, 20, 30, 40});
    call.payload_output = host.allocate(16);
    call.scratch = host.allocate(sort.scratch_size(call.count));
    host.submit([&](Encoder& encoder) { must(sort.record(encoder, call)); });

    expect(host, call.output, {1, 1, 3, 4});
    expect(host, call.payload_output, {20, 40, 10, 30});
    // [/sort]
}

void show_top_k(Host& host) {
    // [top-k]
    TopKOptions options;
    options.descending = true;
    options.indices = true;
    const TopK top = must(TopK::create(host.device(), options));

    TopKArguments call{host.upload<std::uint32_t>({3, 9, 4, 1, 4}), host.allocate(8), 5};
    call.k = 2;
    call.indices = host.allocate(8);
    call.scratch = host.allocate(top.scratch_size(call));
    host.submit([&](Encoder& encoder) { must(top.record(encoder, call)); });

    expect(host, call.output, {9, 4});
    expect(host, call.indices, {1, 2});
    // [/top-k]
}

void show_key_runs(Host& host) {
    // [runs]
    const KeyRuns runs = must(KeyRuns::create(host.device()));

    KeyRunsArguments call{host.upload<std::uint32_t>({7, 7, 2, 2, 2, 7}), host.allocate(24), 6};
    call.offsets = host.allocate(28);
    call.run_count = host.allocate(4);
    call.scratch = host.allocate(runs.scratch_size(call.count));
    host.submit([&](Encoder& encoder) { must(runs.record(encoder, call)); });

    expect(host, call.output, {7, 2, 7});
    expect(host, call.offsets, {0, 2, 5, 6});
    expect(host, call.run_count, {3});
    // [/runs]
}

void show_histogram(Host& host) {
    // [histogram]
    HistogramOptions options;
    options.bins = 4;
    options.offsets = true;
    const Histogram histogram = must(Histogram::create(host.device(), options));

    HistogramArguments call{host.upload<std::uint32_t>({3, 1, 9, 1}), host.allocate(16), 4};
    call.offsets = host.allocate(20);
    call.scratch = host.allocate(histogram.scratch_size(call.count));
    host.submit([&](Encoder& encoder) { must(histogram.record(encoder, call)); });

    expect(host, call.output, {0, 2, 0, 1});
    expect(host, call.offsets, {0, 0, 2, 2, 3});
    // [/histogram]
}

void show_dispatch_size(Host& host) {
    // [dispatch-size]
    DispatchSizeOptions options;
    options.items_per_workgroup = 64;
    const DispatchSize size = must(DispatchSize::create(host.device(), options));

    DispatchSizeArguments call;
    call.gpu_count = host.upload<std::uint32_t>({130});
    call.count = 1000;  // The upper bound.
    call.output = host.allocate(12);
    host.submit([&](Encoder& encoder) { must(size.record(encoder, call)); });

    expect(host, call.output, {3, 1, 1});
    // [/dispatch-size]
}

void show_custom_operator(Host& host) {
    // [custom]
    ScanOptions options;
    options.custom = &integer_affine();
    const Scan scan = must(Scan::create(host.device(), options));

    // 2x + 1, and then 3x + 4.
    ScanArguments call{host.upload<std::uint32_t>({2, 1, 3, 4}), host.allocate(16), 2};
    call.scratch = host.allocate(scan.scratch_size(call.count));
    host.submit([&](Encoder& encoder) { must(scan.record(encoder, call)); });

    expect(host, call.output, {2, 1, 6, 7});
    // [/custom]
}

}  // namespace

int main() {
    standalone::Gpu gpu = must(standalone::open(Api::vulkan));
    Host host(gpu);
    const auto show = [&](const char* name, void (&example)(Host&)) {
        std::cout << name << '\n';
        example(host);
    };
    show("scan", show_scan);
    show("segmented scan", show_segmented_scan);
    show("tensor scan", show_tensor_scan);
    show("reduce", show_reduce);
    show("compact", show_compact);
    show("sort", show_sort);
    show("top k", show_top_k);
    show("runs of keys", show_key_runs);
    show("histogram", show_histogram);
    show("dispatch size", show_dispatch_size);
    show("custom operator", show_custom_operator);
}
