#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "upsweep/upsweep.hpp"

namespace upsweep::bench {

inline constexpr std::uint64_t word_bytes = 4;

/// The whole words around that many bytes.
inline std::uint64_t words_around(std::uint64_t bytes) {
    return (bytes + word_bytes - 1) / word_bytes;
}

inline Range words_of(const Range& range, std::uint64_t first, std::uint64_t count) {
    return {range.buffer, range.offset + first * word_bytes, count * word_bytes};
}

/// What a digest is taken of. The numbers are the shader's.
enum class Subject : std::uint32_t { words = 0, keys = 1, pairs = 2 };

struct Output {
    Range range;
    Subject subject = Subject::words;
    Range payload = {};
    /// If given, the call counts its results, and this holds so many words more than that count.
    std::optional<std::uint32_t> words_past_count = std::nullopt;
    /// Of each of those results.
    std::uint64_t element_words = 1;
};

/// The benchmark's own kernels. They take ranges longer than a binding.
class Tools {
public:
    static Result<Tools> create(const Device& device);

    Result<void> fill(Encoder& encoder, const Range& range, std::uint32_t pattern) const;

    /// Adds to the u32 in `digest`. The words are numbered from `first_index`.
    Result<void> add_digest(Encoder& encoder, const Output& output, std::uint64_t first_index,
                            const Range& digest) const;

    [[nodiscard]] std::size_t copy_shapes() const { return copies_.size(); }

    /// Copies `source.size` bytes, a multiple of 16, between the starts of two buffers.
    Result<void> copy(Encoder& encoder, std::size_t shape, const Range& source,
                      const Range& destination) const;

private:
    struct Copy {
        Kernel kernel;
        std::uint64_t vectors_per_workgroup;
    };

    Tools(Capabilities limits, Kernel fill, Kernel digest, std::vector<Copy> copies);

    Capabilities limits_;
    Kernel fill_;
    Kernel digest_;
    std::vector<Copy> copies_;
};

}  // namespace upsweep::bench
