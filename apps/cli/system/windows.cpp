#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <memory>

#include "system/system.hpp"

namespace upsweep::cli::system {
namespace {

HANDLE handle_of(std::FILE* stream) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps handles as integers.
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

/// A security descriptor with the file's access list. Empty if there is none.
std::vector<char> rights_of(const path& file) {
    DWORD size = 0;
    GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> rights(size);
    if (!GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, rights.data(), size, &size)) {
        rights.clear();
    }
    return rights;
}

}  // namespace

std::vector<std::string> start(int /*count*/, const char* const* /*arguments*/) {
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
    }
    // For Microsoft's path::string(). MinGW's gives UTF-8 in any locale.
    std::setlocale(LC_CTYPE, ".UTF-8");
    static const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(code_page); });

    int count = 0;
    const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide(
        CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index) {
        arguments.push_back(path(wide.get()[index]).string());
    }
    return arguments;
}

void on_interrupt(void (*clean_up)()) {
    static void (*const action)() = clean_up;
    struct Handler {
        static BOOL WINAPI handle(DWORD /*event*/) {
            action();
            return FALSE;  // The next handler ends the process.
        }
    };
    SetConsoleCtrlHandler(Handler::handle, TRUE);
}

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}

std::FILE* standard_stream_named(const path& /*file*/) {
    return nullptr;
}

bool is_stream(const path& file) {
    // The full name of NUL is \\.\NUL.
    return std::filesystem::absolute(file).native().starts_with(LR"(\\.\)");
}

std::string temporary_directory_setting() {
    return "the directory that TMP names";
}

std::FILE* open_to_read(const path& file) {
    return _wfopen(file.c_str(), L"rb");
}

std::FILE* open_to_append(const path& file) {
    return _wfopen(file.c_str(), L"ab");
}

std::FILE* create(const path& file, const std::optional<path>& model) {
    // A file with no model lies in the directory for temporary files, which is the user's own.
    std::vector<char> rights = model ? rights_of(*model) : std::vector<char>();
    SECURITY_ATTRIBUTES security = {sizeof(security), rights.empty() ? nullptr : rights.data(),
                                    FALSE};
    HANDLE handle = CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE,
                                &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : EIO;
        return nullptr;
    }
    return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY), "w+b");
}

std::optional<Extent> extent_of(std::FILE* stream) {
    HANDLE handle = handle_of(stream);
    LARGE_INTEGER size = {};
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileSizeEx(handle, &size)) {
        return std::nullopt;
    }
    return Extent{static_cast<std::uint64_t>(_ftelli64(stream)),
                  static_cast<std::uint64_t>(size.QuadPart)};
}

bool seek(std::FILE* stream, std::uint64_t position) {
    return _fseeki64(stream, static_cast<std::int64_t>(position), SEEK_SET) == 0;
}

}  // namespace upsweep::cli::system
