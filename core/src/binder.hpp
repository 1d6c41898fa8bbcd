#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "kernel_interface.hpp"

namespace upsweep::internal {

constexpr bool is_given(const Range& range) {
    return range.buffer != 0;
}

constexpr bool start_together(const Range& one, const Range& other) {
    return one.buffer == other.buffer && one.offset == other.offset;
}

/// `bytes` bytes of `range`, from its byte `start` on. Null if that is empty.
constexpr Range part_of(const Range& range, std::uint64_t start, std::uint64_t bytes) {
    return is_given(range) && bytes != 0 ? Range{range.buffer, range.offset + start, bytes}
                                         : Range{};
}

/// Scratch starts at a multiple of this, which keeps status entries within their cache sectors.
inline constexpr std::uint64_t scratch_alignment = 128;
inline constexpr std::uint64_t scratch_slack = scratch_alignment - word_bytes;

constexpr Range aligned_scratch(const Range& scratch, std::uint64_t start, std::uint64_t bytes) {
    return part_of(scratch, round_up(scratch.offset, scratch_alignment) - scratch.offset + start,
                   bytes);
}

/// A range as a kernel sees it: a binding that starts at an aligned offset, and the words to skip.
struct View {
    Range binding = {};
    std::uint32_t offset = 0;

    [[nodiscard]] bool is_given() const { return binding.buffer != 0; }
    [[nodiscard]] std::uint32_t if_quad_aligned(std::uint32_t flag, std::uint32_t words = 0) const {
        return (offset + words) % quad_words == 0 ? flag : 0;
    }
};

class Binder {
public:
    Binder() = default;
    explicit Binder(const Capabilities& capabilities)
        : alignment_(std::max(capabilities.offset_alignment, quad_words * word_bytes)),
          // Some drivers address a binding's bytes with 32 bits.
          max_binding_bytes_(std::min<std::uint64_t>(capabilities.max_binding_bytes, UINT32_MAX)) {}

    [[nodiscard]] View view(const Range& range) const {
        const std::uint64_t lead = range.offset % alignment_;
        return {{range.buffer, range.offset - lead, range.size + lead},
                static_cast<std::uint32_t>(lead / word_bytes)};
    }

    /// The elements that fit a binding at any offset.
    [[nodiscard]] std::uint32_t capacity(std::uint64_t element_bytes) const {
        return static_cast<std::uint32_t>((max_binding_bytes_ - alignment_) / element_bytes);
    }

private:
    std::uint64_t alignment_ = 1;
    std::uint64_t max_binding_bytes_ = 0;
};

/// The four bindings of shaders/lib/buffers.glsl.
struct Bindings {
    View input = {};
    View output = {};
    View state = {};
    View extra = {};
};

/// Every binding needs a buffer, so unused ones repeat one that the dispatch writes anyway.
template <typename Constants>
void dispatch(CommandSink& sink, const KernelBackend& kernel, const Bindings& bindings,
              const Constants& constants, std::uint32_t workgroups) {
    static_assert(sizeof(Constants) <= max_constant_bytes);
    Range spare;
    for (const View& view : {bindings.state, bindings.extra, bindings.output}) {
        spare = view.is_given() ? view.binding : spare;
    }
    const auto or_spare = [&spare](const View& view) {
        return view.is_given() ? view.binding : spare;
    };
    // Only look-back kernels get more than a dimension holds. They ignore the surplus workgroups.
    const std::uint32_t lines =
        divide_up(workgroups, kernel.device().profile().capabilities.max_workgroups);
    sink.dispatch(kernel, {{or_spare(bindings.input), or_spare(bindings.output),
                            or_spare(bindings.state), or_spare(bindings.extra)},
                           {divide_up(workgroups, lines), lines, 1},
                           &constants,
                           sizeof(constants)});
}

}  // namespace upsweep::internal
