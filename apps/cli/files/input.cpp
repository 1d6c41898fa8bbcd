#include "files/input.hpp"

#include <algorithm>

#include "failure.hpp"
#include "files/fortran_order.hpp"

namespace upsweep::cli {
namespace {

void swap_byte_order(Bytes& bytes, ItemType type) {
    const std::uint32_t width = type.format().storage().bytes();
    for (auto number = bytes.begin(); number != bytes.end(); number += width) {
        std::reverse(number, number + width);
    }
}

}  // namespace

Input::Input(ByteSource npy)
    : bytes_(std::move(npy)), source_(Source::npy), preamble_(read_npy_preamble(bytes_)) {
    take_size();
}

Input::Input(ByteSource items, ItemType type, Source source)
    : bytes_(std::move(items)), source_(source) {
    preamble_.header.type = type;
    take_size();
}

void Input::spool(std::uint64_t most) {
    bytes_.spool(most);
    take_size();
}

void Input::find_shape() {
    if (!has_shape()) {
        spool();
    }
}

Bytes Input::read(std::uint64_t first, std::uint64_t count) {
    const NpyHeader& header = preamble_.header;
    Bytes items;
    if (header.fortran_order && shape().size() > 1) {
        spool();
        items = gather_in_c_order(bytes_, preamble_, first, count);
    } else {
        items = bytes_.read(preamble_.bytes + first * type().bytes(), count * type().bytes());
        take_size();
    }
    if (header.big_endian) {
        swap_byte_order(items, type());
    }
    return items;
}

void Input::close() {
    const std::uint64_t size = bytes_.close();
    const std::uint64_t end = preamble_.bytes + product(shape()) * type().bytes();
    if (size > end) {
        warn(
            fmt::format("{}: the {} bytes after the array's end were ignored", name(), size - end));
    }
}

void Input::take_size() {
    if (!bytes_.size()) {
        return;
    }
    const std::uint64_t size = *bytes_.size() - preamble_.bytes;
    if (source_ != Source::npy) {
        if (size % type().bytes() != 0) {
            throw Failure("{}: its {} bytes are not a whole number of {} items", name(), size,
                          name_of(type()));
        }
        preamble_.header.shape = {size / type().bytes()};
    }
    if (const std::uint64_t needed = product(shape()) * type().bytes(); needed > size) {
        refuse_truncated(bytes_,
                         fmt::format("{} array of shape {}", name_of(type()), text_of(shape())),
                         needed, size);
    }
}

ItemType flag_type(const Input& flags) {
    return flags.type().bytes() == 1 ? Type::u8 : Type::u32;
}

Bytes read_flags(Input& flags, std::uint64_t first, std::uint64_t count) {
    const ItemType type = flags.type();
    Bytes items = flags.read(first, count);
    if (flag_type(flags) == Type::u8) {
        return items;
    }
    // -0.0 is zero.
    const std::uint64_t tested = type.format().is_float() ? ~type.format().sign() : UINT64_MAX;
    Bytes words(count * word_bytes);
    for (std::uint64_t index = 0; index < count; ++index) {
        words[index * word_bytes] = (scalar_at(items, type, index) & tested) != 0 ? 1 : 0;
    }
    return words;
}

}  // namespace upsweep::cli
