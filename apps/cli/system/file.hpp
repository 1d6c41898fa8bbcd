#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

namespace upsweep::cli {

using std::filesystem::path;

/// An open file, pipe or standard stream. Its failures start with its name.
class File {
public:
    /// Takes the result of opening it to `purpose`, such as "read". Null is a failure.
    File(std::FILE* stream, std::string name, const char* purpose);

    [[nodiscard]] std::FILE* stream() const { return stream_.get(); }

    /// The number of bytes, which is short only at the end.
    std::size_t read(std::span<char> bytes);
    void write(std::span<const char> bytes);
    void seek(std::uint64_t position);
    /// Fails if anything that was written is lost.
    void close();

private:
    struct Closer {
        int operator()(std::FILE* stream) const;
    };

    [[noreturn]] void fail(const char* purpose) const;

    std::string name_;
    std::unique_ptr<std::FILE, Closer> stream_;
};

/// Fails if anything that was printed is lost.
void flush_standard_output();

}  // namespace upsweep::cli
