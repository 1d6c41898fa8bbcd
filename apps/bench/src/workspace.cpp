#include "workspace.hpp"

#include <algorithm>

#include "upsweep/internal/errors.hpp"

namespace upsweep::bench {
namespace {

/// NVIDIA's GL runs every kernel slower on larger buffers, so no row inherits one.
constexpr std::uint64_t largest_inherited_bytes = std::uint64_t{1} << 28;

bool suits(const standalone::Buffer& buffer, std::uint64_t bytes) {
    const std::uint64_t size = buffer.range().size;
    return bytes <= size && size <= std::max(bytes, largest_inherited_bytes);
}

}  // namespace

Result<Range> Workspace::take(Slot slot, std::uint64_t bytes) {
    if (bytes == 0) {
        return Range{};
    }
    if (!buffers_.contains(slot) || !suits(buffers_.at(slot), bytes)) {
        buffers_.erase(slot);
        auto buffer = gpu_.create_buffer(bytes);
        UPSWEEP_TRY(buffer);
        buffers_.emplace(slot, *std::move(buffer));
    }
    Range range = buffers_.at(slot).range();
    range.size = bytes;
    return range;
}

}  // namespace upsweep::bench
