#include "npy.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <istream>

#include "failure.hpp"
#include "npy_header.hpp"

namespace upsweep::cli {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "\x93NUMPY";

std::uint64_t bytes_left(std::istream& stream) {
    const auto position = stream.tellg();
    const auto end = stream.seekg(0, std::ios::end).tellg();
    stream.seekg(position);
    return static_cast<std::uint64_t>(end - position);
}

Bytes read_bytes(std::istream& stream, std::uint64_t size, std::string_view part) {
    if (const std::uint64_t left = bytes_left(stream); size > left) {
        throw Failure("the file is truncated: its {} needs {} bytes, and only {} are there", part,
                      size, left);
    }
    Bytes bytes(size);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw Failure("cannot read its {}", part);
    }
    return bytes;
}

NpyHeader read_header(std::istream& stream) {
    if (!starts_as_npy(stream)) {
        throw Failure("not a .npy file");
    }
    stream.ignore(magic.size());
    const Bytes version = read_bytes(stream, 2, "version");
    if (version[0] < 1 || version[0] > 3 || version[1] != 0) {
        throw Failure("the .npy version {}.{} is not supported",
                      static_cast<std::uint8_t>(version[0]), static_cast<std::uint8_t>(version[1]));
    }
    const Bytes length_field = read_bytes(stream, version[0] == 1 ? 2 : 4, "header length");
    std::uint32_t length = 0;
    std::memcpy(&length, length_field.data(), length_field.size());
    const Bytes text = read_bytes(stream, length, "header");
    return parse_npy_header({text.data(), text.size()});
}

void swap_byte_order(Array& array) {
    const std::uint32_t width = array.type.bytes / (array.type.kind == ItemKind::complex ? 2 : 1);
    for (auto number = array.bytes.begin(); number != array.bytes.end(); number += width) {
        std::reverse(number, number + width);
    }
}

Bytes in_c_order(const Array& fortran) {
    const Shape& shape = fortran.shape;
    const std::uint32_t item_bytes = fortran.type.bytes;
    Shape strides(shape.size(), item_bytes);
    for (std::size_t axis = 1; axis < shape.size(); ++axis) {
        strides[axis] = strides[axis - 1] * shape[axis - 1];
    }
    Bytes result(fortran.bytes.size());
    Shape index(shape.size());
    std::uint64_t source = 0;
    for (std::size_t target = 0; target < result.size(); target += item_bytes) {
        std::memcpy(&result[target], &fortran.bytes[source], item_bytes);
        for (std::size_t axis = shape.size(); axis-- > 0;) {
            if (++index[axis] < shape[axis]) {
                source += strides[axis];
                break;
            }
            source -= strides[axis] * (shape[axis] - 1);
            index[axis] = 0;
        }
    }
    return result;
}

}  // namespace

bool starts_as_npy(std::istream& stream) {
    const auto position = stream.tellg();
    std::string start(magic.size(), '\0');
    stream.read(start.data(), magic.size());
    stream.clear();
    stream.seekg(position);
    return start == magic;
}

Array read_npy(std::istream& stream) {
    const NpyHeader header = read_header(stream);
    const std::string part =
        fmt::format("{} array of shape {}", name_of(header.type), text_of(header.shape));
    Array array{header.type, header.shape,
                read_bytes(stream, product(header.shape) * header.type.bytes, part)};
    if (header.big_endian) {
        swap_byte_order(array);
    }
    if (header.fortran_order) {
        array.bytes = in_c_order(array);
    }
    return array;
}

std::string npy_preamble(ItemType type, const Shape& shape) {
    constexpr std::size_t alignment = 64;
    constexpr std::size_t fixed_bytes = magic.size() + 4;
    std::string header = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': {}, }}",
                                     type.bytes == 1 ? '|' : '<', static_cast<char>(type.kind),
                                     type.bytes, text_of(shape));
    header.append(alignment - 1 - (fixed_bytes + header.size()) % alignment, ' ');
    header += '\n';
    return std::string(magic) + '\1' + '\0' + static_cast<char>(header.size() % 256) +
           static_cast<char>(header.size() / 256) + header;
}

Array read_raw(std::istream& stream, ItemType type) {
    const std::uint64_t size = bytes_left(stream);
    if (size % type.bytes != 0) {
        throw Failure("its {} bytes are not a whole number of {} items", size, name_of(type));
    }
    return {type, {size / type.bytes}, read_bytes(stream, size, "data")};
}

}  // namespace upsweep::cli
