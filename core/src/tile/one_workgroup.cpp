#include "tile/strategy.hpp"

namespace upsweep::internal {
namespace {

class OneWorkgroup final : public Strategy {
public:
    OneWorkgroup(KernelPtr kernel, Path path, std::uint32_t most_elements)
        : kernel_(std::move(kernel)), path_(path), most_elements_(most_elements) {}

    [[nodiscard]] std::optional<Route> route(const Extent& extent) const override {
        if (extent.count > most_elements_) {
            return std::nullopt;
        }
        const Parameters& kernel = kernel_->parameters();
        Grid grid(kernel, extent);
        grid.misalignment = kernel.aligned_output ? grid.misalignment % kernel.vector_length : 0;
        return Route{path_, kernel_.get(), grid, 1};
    }

    [[nodiscard]] std::uint64_t most_scratch_words(std::uint32_t /*elements*/) const override {
        return 0;
    }

private:
    KernelPtr kernel_;
    Path path_;
    std::uint32_t most_elements_;
};

}  // namespace

std::unique_ptr<const Strategy> make_one_workgroup(KernelPtr kernel, Path path,
                                                   std::uint32_t most_elements) {
    return std::make_unique<OneWorkgroup>(std::move(kernel), path, most_elements);
}

}  // namespace upsweep::internal
