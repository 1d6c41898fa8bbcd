#include "pieces/offsets.hpp"

#include <cstring>
#include <utility>

#include "files/formats.hpp"
#include "files/numbers.hpp"
#include "pieces/pieces.hpp"

namespace upsweep::cli {
namespace {

template <typename T>
void append_offsets(std::vector<std::uint32_t>& offsets, const Bytes& items, std::uint64_t last,
                    const std::string& name) {
    for (std::size_t at = 0; at < items.size(); at += sizeof(T)) {
        T offset = 0;
        std::memcpy(&offset, &items[at], sizeof(T));
        if (std::cmp_less(offset, 0) || std::cmp_greater(offset, last)) {
            throw Failure("{}: the offset {} is outside 0 to {}", name, offset, last);
        }
        if (!offsets.empty() && std::cmp_less(offset, offsets.back())) {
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
    if (type.kind != ItemKind::unsigned_integer && type.kind != ItemKind::signed_integer) {
        throw Failure("{}: offsets are integers, not {}", input.name(), name_of(type));
    }
    if (input.shape().size() != 1 || input.shape()[0] == 0) {
        throw Failure("{}: the offsets of m segments have the shape (m + 1,), not {}", input.name(),
                      text_of(input.shape()));
    }
    const std::uint64_t last = std::min<std::uint64_t>(elements, UINT32_MAX);
    for_each_piece(input, {.length = piece_length(type.bytes)}, [&](const Piece& piece) {
        visit_number(type, [&]<typename T>(T) {
            if constexpr (std::is_integral_v<T>) {
                append_offsets<T>(offsets_, piece.bytes, last, input.name());
            }
        });
    });
}

Segments Offsets::upload(Job& job) const {
    const Range range = job.allocate(offsets_.size() * u32_item.bytes);
    job.upload(range, {reinterpret_cast<const char*>(offsets_.data()), range.size});
    return {range, segments()};
}

}  // namespace upsweep::cli
