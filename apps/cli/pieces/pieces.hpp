#pragma once

#include <functional>
#include <optional>

#include "files/input.hpp"

/// An input goes through the device in pieces, so that memory does not grow with it.
namespace upsweep::cli {

/// The elements in a piece of about 8 MiB, which every device binds. A narrow one counts as a word,
/// as its index does. They are whole blocks of a reproducible sum, which therefore keeps its bits.
std::uint64_t piece_length(std::uint64_t element_bytes);

struct Cut {
    /// The input's items in one element.
    std::uint64_t items = 1;
    /// The most elements in a piece.
    std::uint64_t length = 0;
    /// No piece crosses a multiple of this many elements. By default the input is one line.
    std::optional<std::uint64_t> line = {};
    /// The pieces are counted, and come, from the end.
    bool backward = false;
    bool shows_progress = true;

    /// The most elements in a piece of this input.
    [[nodiscard]] std::uint64_t longest(const Input& input) const;
};

struct Piece {
    /// In elements.
    std::uint64_t first = 0;
    std::uint64_t count = 0;
    /// Whether it goes on from the piece before, in the same line.
    bool continues = false;
    /// Whether it is the last of its line.
    bool ends = false;
    Bytes bytes = {};
};

/// Reads the input to its end and closes it. There is at least one piece, and any may be empty.
void for_each_piece(Input& input, const Cut& cut, const std::function<void(const Piece&)>& take);

}  // namespace upsweep::cli
