#include "files/npy.hpp"

#include <bit>
#include <cstring>

#include "failure.hpp"

namespace upsweep::cli {

static_assert(std::endian::native == std::endian::little);

NpyPreamble read_npy_preamble(ByteSource& source) {
    std::uint64_t offset = npy_magic.size();
    const auto take = [&](std::uint64_t count, std::string_view part) {
        if (source.size() && count > *source.size() - offset) {
            refuse_truncated(source, part, count, *source.size() - offset);
        }
        Bytes bytes = source.read(offset, count);
        if (bytes.size() < count) {
            refuse_truncated(source, part, count, bytes.size());
        }
        offset += count;
        return bytes;
    };
    const Bytes version = take(2, "version");
    if (version[0] < 1 || version[0] > 3 || version[1] != 0) {
        throw Failure("{}: the .npy version {}.{} is not supported", source.name(),
                      static_cast<std::uint8_t>(version[0]), static_cast<std::uint8_t>(version[1]));
    }
    const Bytes length_field = take(version[0] == 1 ? 2 : 4, "header length");
    std::uint32_t length = 0;
    std::memcpy(&length, length_field.data(), length_field.size());
    const Bytes text = take(length, "header");
    try {
        return {parse_npy_header({text.data(), text.size()}), offset};
    } catch (const Failure& failure) {
        throw Failure("{}: {}", source.name(), failure.what());
    }
}

std::string npy_preamble(ItemType type, const Shape& shape) {
    constexpr std::size_t alignment = 64;
    constexpr std::size_t fixed_bytes = npy_magic.size() + 4;
    std::string header =
        fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': {}, }}",
                    type.bytes() == 1 ? '|' : '<', numpy_code(type), text_of(shape));
    header.append(alignment - 1 - (fixed_bytes + header.size()) % alignment, ' ');
    header += '\n';
    return std::string(npy_magic) + '\1' + '\0' + static_cast<char>(header.size() % 256) +
           static_cast<char>(header.size() / 256) + header;
}

void refuse_truncated(const ByteSource& source, std::string_view part, std::uint64_t needed,
                      std::uint64_t present) {
    throw Failure("{}: the file is truncated: its {} needs {} bytes, and only {} are there",
                  source.name(), part, needed, present);
}

}  // namespace upsweep::cli
