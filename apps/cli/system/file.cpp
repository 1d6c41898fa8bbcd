#include "system/file.hpp"

#include <cerrno>
#include <iostream>
#include <system_error>

#include "failure.hpp"
#include "system/system.hpp"

namespace upsweep::cli {

File::File(std::FILE* stream, std::string name, const char* purpose)
    : name_(std::move(name)), stream_(stream) {
    if (stream == nullptr) {
        fail(purpose);
    }
}

std::size_t File::read(std::span<char> bytes) {
    const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), stream());
    if (std::ferror(stream()) != 0) {
        fail("read");
    }
    return count;
}

void File::write(std::span<const char> bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream()) != bytes.size()) {
        fail("write");
    }
}

void File::seek(std::uint64_t position) {
    if (!system::seek(stream(), position)) {
        fail("seek");
    }
}

void File::close() {
    if (stream_ && Closer()(stream_.release()) != 0) {
        fail("write");
    }
}

int File::Closer::operator()(std::FILE* stream) const {
    if (stream == stdin) {
        return 0;
    }
    return stream == stdout || stream == stderr ? std::fflush(stream) : std::fclose(stream);
}

void File::fail(const char* purpose) const {
    throw Failure("{}: cannot {}: {}", name_, purpose, std::generic_category().message(errno));
}

void flush_standard_output() {
    if (!std::cout.flush()) {
        throw Failure("standard output: cannot write: {}", std::generic_category().message(errno));
    }
}

}  // namespace upsweep::cli
