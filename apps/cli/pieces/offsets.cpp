#include "pieces/offsets.hpp"

#include "files/formats.hpp"
#include "files/text.hpp"
#include "pieces/pieces.hpp"

namespace upsweep::cli {
namespace {

void append_offsets(std::vector<std::uint32_t>& offsets, std::span<const char> items, ItemType type,
                    std::uint64_t last, const std::string& name) {
    for (std::size_t index = 0; index < items.size() / type.bytes(); ++index) {
        const std::uint64_t offset = scalar_at(items, type, index);
        if (offset > last || (type.is_signed_integer() && offset >= type.format().sign())) {
            throw Failure("{}: the offset {} is outside 0 to {}", name,
                          text_of_scalar(type, offset), last);
        }
        if (!offsets.empty() && offset < offsets.back()) {
            throw Failure("{}: offsets must ascend, and {} follows {}", name, offset,
                          offsets.back());
        }
        offsets.push_back(static_cast<std::uint32_t>(offset));
    }
}

}  // namespace

Offsets::Offsets(const path& file, std::uint64_t elements) {
    Input input = open_npy(file);
    const ItemType type = input.type();
    if (!type.is_integer()) {
        throw Failure("{}: offsets are integers, not {}", input.name(), name_of(type));
    }
    if (input.shape().size() != 1 || input.shape()[0] == 0) {
        throw Failure("{}: the offsets of m segments have the shape (m + 1,), not {}", input.name(),
                      text_of(input.shape()));
    }
    const std::uint64_t last = std::min<std::uint64_t>(elements, UINT32_MAX);
    for_each_piece(input, {.length = piece_length(type.bytes())}, [&](const Piece& piece) {
        append_offsets(offsets_, piece.bytes, type, last, input.name());
    });
}

Segments Offsets::upload(Job& job) const {
    const Range range = job.allocate(offsets_.size() * word_bytes);
    job.upload(range, {reinterpret_cast<const char*>(offsets_.data()), range.size});
    return {range, segments()};
}

}  // namespace upsweep::cli
