#include "input.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <sstream>

#include "failure.hpp"
#include "npy.hpp"
#include "text.hpp"

namespace upsweep::cli {
namespace {

/// Gives `read` a stream that can seek, and puts the file's name before any failure.
template <typename Read>
auto read_file(const path& file, const Read& read) {
    try {
        std::ifstream stream(file, std::ios::binary);
        if (!stream) {
            throw Failure("{}", std::generic_category().message(errno));
        }
        if (is_directory(file)) {
            throw Failure("it is a directory");
        }
        if (is_regular_file(file)) {
            return read(stream);
        }
        std::istringstream piped(std::string(std::istreambuf_iterator<char>(stream), {}));
        return read(piped);
    } catch (const Failure& failure) {
        throw Failure("{}: {}", file.string(), failure.what());
    }
}

Input read_input(std::istream& stream, const InputRequest& request) {
    if (!starts_as_npy(stream)) {
        if (!request.type) {
            throw Failure("not a .npy file; for a raw dump, give --type");
        }
        return {read_raw(stream, *request.type), Source::raw, request.file.string()};
    }
    Array array = read_npy(stream);
    if (request.type && *request.type != array.type) {
        throw Failure("a .npy file of {} items, but --type says {}", name_of(array.type),
                      name_of(*request.type));
    }
    return {std::move(array), Source::npy, request.file.string()};
}

bool is_zero(std::span<const char> item, ItemKind kind) {
    const int last_byte_mask = kind == ItemKind::real ? 0x7F : 0xFF;  // -0.0 is zero
    return (item.back() & last_byte_mask) == 0 &&
           std::all_of(item.begin(), item.end() - 1, [](char byte) { return byte == 0; });
}

}  // namespace

Input load_input(const InputRequest& request, ItemType default_type) {
    if (request.values) {
        return {parse_array(*request.values, request.type.value_or(default_type), "--values"),
                Source::values, "--values"};
    }
    return read_file(request.file,
                     [&](std::istream& stream) { return read_input(stream, request); });
}

Input load_npy(const path& file) {
    return {read_file(file, read_npy), Source::npy, file.string()};
}

Input load_flags(const path& file) {
    Input flags = load_npy(file);
    const ItemType type = flags.type;
    if (type.kind == ItemKind::complex) {
        throw Failure("{}: flags are booleans, integers or floats, not {}", flags.name,
                      name_of(type));
    }
    const std::uint64_t count = product(flags.shape);
    Bytes words(count * u32_item.bytes);
    for (std::uint64_t index = 0; index < count; ++index) {
        const bool zero = is_zero({&flags.bytes[index * type.bytes], type.bytes}, type.kind);
        words[index * u32_item.bytes] = zero ? 0 : 1;
    }
    flags.type = u32_item;
    flags.bytes = std::move(words);
    return flags;
}

std::string load_text(const path& file) {
    return read_file(file, [](std::istream& stream) {
        return std::string(std::istreambuf_iterator<char>(stream), {});
    });
}

}  // namespace upsweep::cli
