#pragma once

#include <limits>
#include <optional>
#include <string>

#include "files/npy.hpp"

namespace upsweep::cli {

enum class Source { npy, raw, values };

/// An array that is read in parts, which come little-endian and in C order however it is stored.
class Input {
public:
    /// Of a source that starts with `npy_magic`.
    explicit Input(ByteSource npy);
    /// Little-endian items with no header.
    Input(ByteSource items, ItemType type, Source source);

    /// For messages: the file, or "--values".
    [[nodiscard]] const std::string& name() const { return bytes_.name(); }
    [[nodiscard]] Source source() const { return source_; }
    [[nodiscard]] ItemType type() const { return preamble_.header.type; }

    /// A raw dump in a long pipe has none before it has ended or is spooled.
    [[nodiscard]] bool has_shape() const { return source_ == Source::npy || bytes_.size(); }
    /// Only if it has one.
    [[nodiscard]] const Shape& shape() const { return preamble_.header.shape; }

    /// Takes the items for others of their size.
    void reinterpret(ItemType type) { preamble_.header.type = type; }

    /// Lets a pipe be read in any order, and gives it a shape, unless it is over `most` bytes long.
    void spool(std::uint64_t most = std::numeric_limits<std::uint64_t>::max());

    /// Spools only a pipe that has no shape.
    void find_shape();

    /// Items. Fewer than `count` only at the end of an input that had no shape.
    Bytes read(std::uint64_t first, std::uint64_t count);

    /// Warns of bytes after the array's end.
    void close();

private:
    /// Once the size is known: gives a raw dump its shape, and refuses a size that does not fit.
    void take_size();

    ByteSource bytes_;
    Source source_;
    NpyPreamble preamble_;
};

/// Flags of one byte go to the device as they are, and wider ones as u32.
ItemType flag_type(const Input& flags);

/// Items of a .npy file of booleans, integers or floats, as items of its `flag_type`.
Bytes read_flags(Input& flags, std::uint64_t first, std::uint64_t count);

}  // namespace upsweep::cli
