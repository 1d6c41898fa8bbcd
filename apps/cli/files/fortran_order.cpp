#include "files/fortran_order.hpp"

#include <algorithm>
#include <cstring>

namespace upsweep::cli {
namespace {

/// Serves single items from one read for as long as they lie close together.
class Window {
public:
    Window(ByteSource& source, const NpyPreamble& preamble)
        : source_(&source), start_(preamble.bytes), item_bytes_(preamble.header.type.bytes()) {}

    const char* item(std::uint64_t index) {
        const std::uint64_t offset = index * item_bytes_;
        if (offset < offset_ || offset >= offset_ + bytes_.size()) {
            constexpr std::uint64_t items = 1024;
            bytes_ = source_->read(start_ + offset, items * item_bytes_);
            offset_ = offset;
        }
        return &bytes_[offset - offset_];
    }

private:
    ByteSource* source_;
    std::uint64_t start_;
    std::uint64_t item_bytes_;
    std::uint64_t offset_ = 0;
    Bytes bytes_;
};

struct GatherAxis {
    std::uint64_t extent = 0;
    /// In items: in the file, and in C order.
    std::uint64_t stored_stride = 0;
    std::uint64_t stride = 0;
};

/// Visits a box of the array with its first axis fastest, which is the order of the file.
void copy_box(Window& window, std::span<const GatherAxis> axes, std::uint64_t stored, char* target,
              std::size_t item_bytes) {
    const GatherAxis& last = axes.back();
    for (std::uint64_t index = 0; index < last.extent; ++index) {
        const std::uint64_t from = stored + index * last.stored_stride;
        char* to = target + index * last.stride * item_bytes;
        if (axes.size() == 1) {
            std::memcpy(to, window.item(from), item_bytes);
        } else {
            copy_box(window, axes.first(axes.size() - 1), from, to, item_bytes);
        }
    }
}

}  // namespace

Bytes gather_in_c_order(ByteSource& source, const NpyPreamble& preamble, std::uint64_t first,
                        std::uint64_t count) {
    const std::span shape(preamble.header.shape);
    const std::size_t item_bytes = preamble.header.type.bytes();
    std::vector<GatherAxis> axes;
    axes.reserve(shape.size());
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        axes.push_back({shape[axis], product(shape.first(axis)), product(shape.subspan(axis + 1))});
    }
    Window window(source, preamble);
    Bytes bytes(count * item_bytes);
    for (std::uint64_t done = 0; done < count;) {
        // The longest box that starts here: a part of one axis, with all of the later ones.
        const std::uint64_t at = first + done;
        std::uint64_t stored = 0;
        for (const GatherAxis& axis : axes) {
            stored += at / axis.stride % axis.extent * axis.stored_stride;
        }
        std::vector box(std::find_if(axes.begin(), axes.end(),
                                     [&](const GatherAxis& axis) {
                                         return at % axis.stride == 0 &&
                                                axis.stride <= count - done;
                                     }),
                        axes.end());
        GatherAxis& outer = box.front();
        outer.extent = std::min(outer.extent - at / outer.stride % outer.extent,
                                (count - done) / outer.stride);
        copy_box(window, box, stored, &bytes[done * item_bytes], item_bytes);
        done += outer.extent * outer.stride;
    }
    return bytes;
}

}  // namespace upsweep::cli
