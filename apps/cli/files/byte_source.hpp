#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "files/array.hpp"
#include "system/file.hpp"

namespace upsweep::cli {

/// The bytes of a file, a pipe or a piece of memory.
class ByteSource {
public:
    /// "-" is standard input.
    explicit ByteSource(const path& file);
    ByteSource(std::string name, Bytes bytes);

    [[nodiscard]] const std::string& name() const { return name_; }

    /// The first 64 KiB, or all if there are fewer.
    [[nodiscard]] std::string_view start() const { return {start_.data(), start_.size()}; }

    /// A long pipe has none, and past its start it must be read in order.
    [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }

    /// Gives a pipe a size, by copying its rest to disk. It gives up past `most` bytes.
    void spool(std::uint64_t most);

    /// Fewer than `count` bytes only at the end.
    Bytes read(std::uint64_t offset, std::uint64_t count);

    /// Gives the size, for which a pipe is read to its end.
    std::uint64_t close();

private:
    std::string name_;
    Bytes start_;
    std::optional<File> file_;
    /// The position in `file_` of offset 0, modulo 2^64.
    std::uint64_t origin_ = 0;
    /// The offset at which `file_` stands.
    std::uint64_t next_ = 0;
    std::optional<std::uint64_t> size_;
};

}  // namespace upsweep::cli
