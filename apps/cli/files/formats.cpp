#include "files/formats.hpp"

#include <algorithm>
#include <cctype>

#include "failure.hpp"
#include "files/text.hpp"

namespace upsweep::cli {
namespace {

constexpr const char* npz_format =
    "a .npz archive; take an array out with numpy.save('a.npy', numpy.load(FILE)['NAME'])";
constexpr const char* damaged_format =
    "a damaged one, whose first bytes are not NumPy's; save it again with numpy.save";
constexpr const char* csv_format =
    "CSV text; convert it with numpy.save('a.npy', numpy.loadtxt(FILE, TYPE, delimiter=','))";
constexpr const char* text_format =
    "text; convert it with numpy.save('a.npy', numpy.loadtxt(FILE, TYPE))";

/// A zip archive whose first member is a .npy file.
bool starts_as_npz(std::string_view start) {
    constexpr std::size_t name_length_at = 26;
    constexpr std::size_t name_at = 30;
    return start.starts_with("PK\3\4") && start.size() > name_at &&
           start.substr(name_at, static_cast<std::uint8_t>(start[name_length_at]))
               .ends_with(".npy");
}

/// What a file without NumPy's magic is, and how to convert it. Null if it may be a raw dump: only
/// its name and signatures too long to come about by chance count.
const char* foreign_format(const path& file, std::string_view start) {
    std::string extension = file.extension().string();
    std::transform(extension.begin(), extension.end(), extension.begin(),
                   [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    if (extension == ".npz" || starts_as_npz(start)) {
        return npz_format;
    }
    if (extension == ".npy" || start.substr(0, 32).find("{'descr': ") != std::string_view::npos) {
        return damaged_format;
    }
    if (extension == ".csv") {
        return csv_format;
    }
    return extension == ".txt" ? text_format : nullptr;
}

/// A raw dump can look so too, though hardly a long one.
bool looks_like_text(std::string_view start) {
    if (start.starts_with("\xEF\xBB\xBF")) {
        start.remove_prefix(3);
    }
    return start.find_first_of("0123456789") != std::string_view::npos &&
           start.find_first_of(",; \t\n") != std::string_view::npos &&
           std::all_of(start.begin(), start.end(), [](unsigned char byte) {
               return std::isprint(byte) != 0 || std::isspace(byte) != 0;
           });
}

Input open_raw(ByteSource bytes, const InputRequest& request) {
    const bool text = looks_like_text(bytes.start());
    const char* format = foreign_format(request.file, bytes.start());
    if (format != nullptr || text) {
        throw Failure("{}: not a .npy file but {}, or give {}--raw to read its bytes as they are",
                      bytes.name(), format != nullptr ? format : text_format,
                      request.type ? "" : "a type and ");
    }
    if (!request.type) {
        throw Failure("{}: not a .npy file; for a raw dump, give --type", bytes.name());
    }
    return {std::move(bytes), *request.type, Source::raw};
}

}  // namespace

Input open_input(const InputRequest& request, std::optional<Type> default_type) {
    if (request.values) {
        const ItemType type =
            request.type.value_or(default_type.value_or(type_of_list(*request.values, "--values")));
        const char* flag = request.type ? "--values" : "--values without --type";
        return {ByteSource("--values", parse_list(*request.values, type, flag)), type,
                Source::values};
    }
    ByteSource bytes(request.file);
    if (request.raw) {
        return {std::move(bytes), *request.type, Source::raw};
    }
    if (!bytes.start().starts_with(npy_magic)) {
        return open_raw(std::move(bytes), request);
    }
    Input input(std::move(bytes));
    if (request.type && numpy_code(*request.type) != numpy_code(input.type())) {
        throw Failure("{}: a .npy file of {} items, but --type says {}", input.name(),
                      name_of(input.type()), name_of(*request.type));
    }
    input.reinterpret(request.type.value_or(input.type()));
    return input;
}

Input open_npy(const path& file) {
    ByteSource bytes(file);
    if (!bytes.start().starts_with(npy_magic)) {
        const char* format = foreign_format(file, bytes.start());
        throw Failure("{}: not a .npy file{}", bytes.name(),
                      format != nullptr ? fmt::format(" but {}", format) : "");
    }
    return Input(std::move(bytes));
}

Input open_flags(const path& file) {
    Input flags = open_npy(file);
    if (flags.type().is_complex) {
        throw Failure("{}: flags are booleans, integers or floats, not {}", flags.name(),
                      name_of(flags.type()));
    }
    return flags;
}

}  // namespace upsweep::cli
