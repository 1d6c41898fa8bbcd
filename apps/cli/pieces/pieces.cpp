#include "pieces/pieces.hpp"

#include <algorithm>
#include <limits>

#include "failure.hpp"
#include "system/progress.hpp"

namespace upsweep::cli {
namespace {

std::uint64_t elements_at_most(const Input& input, const Cut& cut) {
    if (!input.has_shape()) {
        return std::numeric_limits<std::uint64_t>::max();
    }
    const std::uint64_t items = product(input.shape());
    if (items % cut.items != 0) {
        throw Failure("{}: {} items do not make whole rows of {}", input.name(), items, cut.items);
    }
    return items / cut.items;
}

void take_pieces(Input& input, const Cut& cut, const std::function<void(const Piece&)>& take) {
    const std::uint64_t element_bytes = cut.items * input.type().bytes();
    std::uint64_t count = elements_at_most(input, cut);
    std::optional<Progress> progress(
        std::in_place, "upsweep", Progress::Unit::bytes,
        input.has_shape() ? std::optional(count * element_bytes) : std::nullopt);
    std::uint64_t done = 0;
    do {
        if (progress && cut.shows_progress && count > cut.length) {
            progress->show(done * element_bytes);
        }
        const std::uint64_t in_line = cut.line ? done % *cut.line : done;
        const std::uint64_t length = std::min(cut.length, cut.line.value_or(count) - in_line);
        Piece piece{.first = cut.backward ? count - done - length : done,
                    .continues = in_line != 0};
        piece.bytes = input.read(piece.first * cut.items, length * cut.items);
        piece.count = piece.bytes.size() / element_bytes;
        count = elements_at_most(input, cut);
        piece.ends = in_line + piece.count == cut.line.value_or(count);
        if (done + piece.count >= count) {
            // The last piece may print a result.
            progress.reset();
        }
        take(piece);
        done += piece.count;
    } while (done < count);
}

}  // namespace

std::uint64_t piece_length(std::uint64_t element_bytes) {
    constexpr std::uint64_t piece_bytes = 8 << 20;
    constexpr std::uint64_t reproducible_block = 8192;
    return piece_bytes / std::max<std::uint64_t>(element_bytes, 4) / reproducible_block *
           reproducible_block;
}

std::uint64_t Cut::longest(const Input& input) const {
    return std::min(length, elements_at_most(input, *this));
}

void for_each_piece(Input& input, const Cut& cut, const std::function<void(const Piece&)>& take) {
    if (cut.backward) {
        input.spool();
    }
    take_pieces(input, cut, take);
    input.close();
}

}  // namespace upsweep::cli
