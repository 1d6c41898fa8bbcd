#pragma once

#include <memory>

#include "kernel/factory.hpp"
#include "upsweep/reduce.hpp"

namespace upsweep::internal {

/// What a `Reduce` was created for.
struct ReduceJob {
    /// For argmin and argmax, its operator is min or max.
    Element element = {};
    Layout layout = Layout::flat;
    bool gives_indices = false;
    bool gpu_count = false;
    bool strided = false;
    /// Every call's axis is its last.
    bool only_rows = false;
};

/// The element of an argmin or an argmax, which is stored as it was read.
Result<Element> describe_contender(const DeviceProfile& profile, Type type, Op op);

/// The same elements for each thread, in vectors that fill a quad if the input is narrower than its
/// values.
inline TileShape for_input_of(const Element& element, TileShape shape) {
    if (element.input.format != Format::value) {
        const std::uint32_t own_elements = shape.vectors * shape.vector_length;
        const std::uint32_t words = element.words == 1 ? shape.vector_length : quad_words;
        const std::uint32_t length = words * word_bytes / element.input.bytes;
        shape = shape.with(Vectors{divide_up(own_elements, length)}).with(VectorLength{length});
    }
    return shape;
}

/// One layout's kernels, and its plan for arguments that have been checked.
class Reduction {
public:
    Reduction() = default;
    Reduction(const Reduction&) = delete;
    Reduction& operator=(const Reduction&) = delete;
    virtual ~Reduction() = default;

    [[nodiscard]] virtual std::uint64_t max_count() const = 0;
    [[nodiscard]] virtual std::uint64_t max_segments() const { return 0; }
    [[nodiscard]] virtual std::uint64_t scratch_size(std::uint64_t count) const = 0;
    /// Refuses a view that would take too many pieces. Its shape and strides have been checked.
    virtual Result<void> check(const ReduceArguments& /*arguments*/) const { return {}; }
    virtual void plan(CommandSink& sink, const ReduceArguments& arguments) const = 0;
};

/// Of contiguous elements, into one value that is not narrow.
std::unique_ptr<const Reduction> make_flat_reduction(KernelFactory& factory, const ReduceJob& job);
/// Of a tensor's lines, or of a whole view, or into one index.
std::unique_ptr<const Reduction> make_tensor_reduction(KernelFactory& factory,
                                                       const ReduceJob& job);
std::unique_ptr<const Reduction> make_segment_reduction(KernelFactory& factory,
                                                        const ReduceJob& job);

}  // namespace upsweep::internal
