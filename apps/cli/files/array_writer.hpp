#pragma once

#include <optional>

#include "files/array.hpp"
#include "files/text.hpp"
#include "system/file.hpp"

namespace upsweep::cli {

/// An array that is yet to be computed.
struct ArrayPlan {
    ItemType type;
    /// The axes that count its elements. If they are not known, there is one, as long as it gets.
    std::optional<Shape> shape;
    /// The axes of one element.
    Shape row = {};
    /// Whether the elements come from the first to the last.
    bool in_order = true;
};

/// Writes an array in parts. What a stream cannot take yet waits on disk: parts out of order, and
/// all that follows a header with an unknown length.
class ArrayWriter {
public:
    enum class Form { text, raw, npy };

    ArrayWriter(File& file, bool can_seek, Form form, ArrayPlan plan);

    [[nodiscard]] std::uint64_t element_bytes() const { return element_bytes_; }

    /// Whether `write` puts something on a terminal.
    [[nodiscard]] bool is_on_screen() const;

    /// The elements from `first` on.
    void write(std::uint64_t first, std::span<const char> elements);

    /// Closes the file.
    void finish();

private:
    [[nodiscard]] std::string preamble(std::uint64_t count) const;
    void append(std::span<const char> items);

    File* file_;
    Form form_;
    ArrayPlan plan_;
    std::uint64_t element_bytes_;
    /// The parts go to their places in the file, and the preamble comes last.
    bool seeks_ = false;
    std::optional<File> spool_;
    std::optional<Printer> printer_;
    bool started_ = false;
    std::uint64_t count_ = 0;
};

}  // namespace upsweep::cli
