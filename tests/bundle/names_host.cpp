// Creates something of each name, and prints the names for which that worked. A refusal must say
// which name to add.
#include <string>

#include <upsweep/upsweep.h>

#include "bare_vulkan.hpp"
#include "must.hpp"

namespace {

using namespace upsweep;

template <typename Operation>
void report(const char* name, const Result<Operation>& created) {
    if (created) {
        std::printf("%s\n", name);
        return;
    }
    const std::string advice = std::string("add `") + name + "`";
    if (created.error().code != ErrorCode::unsupported ||
        created.error().message.find(advice) == std::string::npos) {
        std::printf("(for %s: %s)\n", name, created.error().message.c_str());
    }
}

Result<Scan> create_scan(const Device& device, Type type, Layout layout, Algorithm algorithm) {
    ScanOptions options;
    options.type = type;
    options.layout = layout;
    options.algorithm = algorithm;
    return Scan::create(device, options);
}

}  // namespace

int main() {
    const auto attached = must(vulkan::attach(make_device()));
    const Device& device = *attached;
    const Algorithm any = Algorithm::automatic;
    report("counters",
           create_scan(device, Type::u64, Layout::reset_list, Algorithm::one_workgroup));
    report("scan_32", create_scan(device, Type::f32, Layout::segments, any));
    report("scan_64", create_scan(device, Type::u64, Layout::flat, any));
    report("scan", create_scan(device, Type::u32, Layout::tensor_axis, any));
    report("reduce", Reduce::create(device));
    report("compact", Compact::create(device));
    report("key_runs", KeyRuns::create(device));
    HistogramOptions histogram;
    histogram.bins = 100'000;
    histogram.offsets = true;
    report("histogram", Histogram::create(device, histogram));
    const Result<Sort> sort = Sort::create(device);
    report("sort", sort);
    report("top_k", TopK::create(device));
    report("dispatch_size", DispatchSize::create(device));

    // Where there are sorts, C's refusal is of the null device.
    upsweep_sort* from_c = nullptr;
    const upsweep_status status = upsweep_sort_create(nullptr, nullptr, &from_c);
    const bool names_sort =
        std::string(upsweep_last_error()).find("add `sort`") != std::string::npos;
    return (status == UPSWEEP_ERROR_UNSUPPORTED && names_sort) != static_cast<bool>(sort)
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}
