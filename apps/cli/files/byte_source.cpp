#include "files/byte_source.hpp"

#include <algorithm>
#include <cerrno>

#include "failure.hpp"
#include "system/progress.hpp"
#include "system/replace.hpp"
#include "system/system.hpp"

namespace upsweep::cli {
namespace {

constexpr std::size_t start_bytes = 64 << 10;
/// Room is made in steps, since a header can claim far more than a pipe brings.
constexpr std::uint64_t step_bytes = 8 << 20;

std::FILE* open_stream(const path& file) {
    if (file == "-") {
        return stdin;
    }
    if (std::error_code ignored; is_directory(file, ignored)) {
        throw Failure("{}: it is a directory", file.string());
    }
    std::FILE* stream = system::open_to_read(file);
    if (stream == nullptr) {
        const std::string cause = std::generic_category().message(errno);
        throw Failure("{}: {}", file.string(), cause);
    }
    return stream;
}

}  // namespace

ByteSource::ByteSource(const path& file)
    : name_(file == "-" ? "standard input" : file.string()),
      start_(start_bytes),
      file_(std::in_place, open_stream(file), name_, "read") {
    const std::optional<system::Extent> extent = system::extent_of(file_->stream());
    start_.resize(file_->read(start_));
    next_ = start_.size();
    if (start_.size() < start_bytes) {
        size_ = start_.size();
    } else if (extent) {
        origin_ = extent->position;
        size_ = extent->size - origin_;
    }
}

ByteSource::ByteSource(std::string name, Bytes bytes)
    : name_(std::move(name)), start_(std::move(bytes)), size_(start_.size()) {}

void ByteSource::spool(std::uint64_t most) {
    if (size_) {
        return;
    }
    File copy = spool_file();
    const std::uint64_t first = next_;
    Progress progress("upsweep: copying a pipe to disk", Progress::Unit::bytes, std::nullopt);
    Bytes bytes(start_bytes);
    while (const std::size_t count = file_->read(bytes)) {
        next_ += count;
        if (next_ > most) {
            return;
        }
        copy.write({bytes.data(), count});
        progress.show(next_);
    }
    copy.seek(0);
    file_ = std::move(copy);
    size_ = next_;
    origin_ = 0 - first;
    next_ = first;
}

Bytes ByteSource::read(std::uint64_t offset, std::uint64_t count) {
    if (size_) {
        count = std::min(count, *size_ - std::min(offset, *size_));
    }
    const std::string_view held =
        start().substr(std::min<std::uint64_t>(offset, start_.size()), count);
    Bytes bytes(held.begin(), held.end());
    while (bytes.size() < count) {
        const std::size_t done = bytes.size();
        if (offset + done != next_) {
            file_->seek(origin_ + offset + done);
        }
        const std::size_t wanted = std::min(count - done, step_bytes);
        bytes.resize(done + wanted);
        bytes.resize(done + file_->read(std::span(bytes).subspan(done)));
        next_ = offset + bytes.size();
        if (bytes.size() < done + wanted) {
            if (size_) {
                throw Failure("{}: the file became shorter while it was read", name_);
            }
            size_ = next_;
            break;
        }
    }
    return bytes;
}

std::uint64_t ByteSource::close() {
    while (!size_) {
        read(next_, start_bytes);
    }
    file_.reset();
    return *size_;
}

}  // namespace upsweep::cli
