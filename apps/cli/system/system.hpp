#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

/// All that the programs need from an operating system: posix.cpp or windows.cpp.
/// A function that gives a null stream or false has set `errno`.
namespace upsweep::cli::system {

using std::filesystem::path;

/// Makes the standard streams binary, and gives `main`'s arguments without the program's name. On
/// Windows they are in UTF-8, as all text and every narrow path is from then on.
std::vector<std::string> start(int count, const char* const* arguments);

/// When the user or a closed pipe ends the program, `clean_up` runs first, on another thread.
void on_interrupt(void (*clean_up)());

bool is_terminal(std::FILE* stream);

/// Standard output or standard error, for a name such as /dev/stdout; otherwise null.
std::FILE* standard_stream_named(const path& file);

/// Whether it is a device, a pipe or an open descriptor.
bool is_stream(const path& file);

/// For a message: what chooses the directory for temporary files, such as "TMPDIR=/scratch".
std::string temporary_directory_setting();

std::FILE* open_to_read(const path& file);
std::FILE* open_to_append(const path& file);

/// A new file to write and read, which can be removed while it is open. It gets the access rights
/// of `model`, or a new file's if that does not exist. With no model it is the user's alone.
std::FILE* create(const path& file, const std::optional<path>& model);

struct Extent {
    std::uint64_t position = 0;
    std::uint64_t size = 0;
};

/// Of a regular file that has not been read from; nothing for a pipe or a device.
std::optional<Extent> extent_of(std::FILE* stream);

bool seek(std::FILE* stream, std::uint64_t position);

}  // namespace upsweep::cli::system
