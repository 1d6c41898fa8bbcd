#include "path_probe.hpp"

#include <memory>

#include "verify/stand_in_device.hpp"
#include "workload.hpp"

namespace upsweep::bench {
namespace {

class StandInRanges final : public RangeSource {
public:
    Result<Range> take(Slot slot, std::uint64_t bytes) override {
        return bytes == 0 ? Range{} : Range{static_cast<std::uint64_t>(slot) + 1, 0, bytes};
    }
};

class PathEncoder final : public internal::EncoderBackend {
public:
    PathEncoder(const Device& device, PathProbe::Path& path)
        : EncoderBackend(internal::Access::backend(device)), path_(path) {}

    Result<void> open(const char* /*label*/, std::size_t /*dispatches*/) override { return {}; }
    void close() override {}
    void dispatch(const internal::KernelBackend& kernel, const Dispatch& work) override {
        const PathProbe::Step step = {&kernel, work.workgroups != Dispatch().workgroups};
        const bool repeated = path_.contains(step);
        path_[step] = repeated;
    }
    void barrier() override {}

private:
    PathProbe::Path& path_;
};

}  // namespace

PathProbe::PathProbe(const Device& device, const verify::AnyOptions& options)
    : stand_in_(internal::Access::wrap<Device>(
          std::make_unique<verify::StandInDevice>(internal::Access::backend(device).profile()))),
      operation_(verify::create_operation(stand_in_, options)) {}

PathProbe::Path PathProbe::path_of(const Row& row) const {
    if (!operation_) {
        return {};
    }
    StandInRanges ranges;
    const auto workload = lay_out(row, *operation_, ranges);
    Path path;
    auto encoder = internal::Access::wrap<Encoder>(std::make_unique<PathEncoder>(stand_in_, path));
    return workload && workload->record(encoder) ? path : Path();
}

}  // namespace upsweep::bench
