#include "pack.hpp"

#include <cctype>
#include <charconv>
#include <utility>

namespace upsweep::internal::packing {
namespace {

/// Seven bits a byte, the lowest first.
void put_number(Bytes& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        bytes.push_back(static_cast<std::uint8_t>(number | 0x80));
    }
    bytes.push_back(static_cast<std::uint8_t>(number));
}

void put_record(Bytes& records, const Bytes& record) {
    put_number(records, record.size());
    records.insert(records.end(), record.begin(), record.end());
}

Bytes record_of(Span<std::uint32_t> spirv) {
    Bytes record;
    RecentIds ids;
    std::size_t next_instruction = spirv_header_words;
    for (std::size_t at = 0; at < spirv.size(); ++at) {
        if (at == next_instruction) {
            put_number(record, spirv[at] & 0xFFFF);
            put_number(record, spirv[at] >> 16);
            next_instruction += spirv[at] >> 16;
        } else {
            put_number(record, ids.code_of(spirv[at]));
        }
    }
    return record;
}

Bytes record_of(Span<char> text) {
    Bytes record;
    RecentIds ids;
    for (const char* next = text.begin(); next != text.end();) {
        const bool starts_name = *next == '_' && next != text.begin() && next + 1 != text.end() &&
                                 next[1] != '0' &&
                                 std::isalnum(static_cast<unsigned char>(next[-1])) == 0;
        std::uint32_t id = 0;
        const auto parsed = std::from_chars(next + 1, starts_name ? text.end() : next + 1, id);
        if (parsed.ec == std::errc()) {
            record.push_back(id_mark);
            put_number(record, ids.code_of(id));
            next = parsed.ptr;
        } else {
            record.push_back(static_cast<std::uint8_t>(*next++));
        }
    }
    return record;
}

class BitWriter {
public:
    bool code(Probability& one, bool bit) {
        interval_.narrow(bit, one);
        while (interval_.has_settled_byte()) {
            bytes_.push_back(interval_.take_byte());
        }
        return bit;
    }

    Bytes finish() && {
        for (std::size_t byte = 0; byte < sizeof(std::uint32_t); ++byte) {
            bytes_.push_back(interval_.take_byte());
        }
        return std::move(bytes_);
    }

private:
    Interval interval_;
    Bytes bytes_;
};

/// Finds copies through chains of the earlier places that start with the same four bytes.
class Matcher {
public:
    explicit Matcher(const Bytes& bytes) : bytes_(&bytes), earlier_(bytes.size()) {
        constexpr unsigned hash_bits = 18;
        std::vector<std::uint32_t> latest(std::size_t{1} << hash_bits);
        for (std::uint32_t at = 0; at + 4 <= bytes.size(); ++at) {
            std::uint32_t key = 0;
            for (std::uint32_t byte = 0; byte < 4; ++byte) {
                key = key << 8 | bytes[at + byte];
            }
            earlier_[at] = std::exchange(latest[key * 0x9E3779B1U >> (32 - hash_bits)], at);
        }
    }

    /// A copy, unless the literal is better, or a literal and the copy that follows it.
    [[nodiscard]] Step step_at(std::uint32_t at, std::uint32_t last_distance) const {
        const Copy here = best_copy(at, last_distance);
        const bool copies =
            here.saved_bits > 0 && (at + 1 == bytes_->size() ||
                                    best_copy(at + 1, last_distance).saved_bits <= here.saved_bits);
        return copies ? here.step : Step{0, 0, (*bytes_)[at]};
    }

private:
    struct Copy {
        Step step;
        /// An estimate.
        int saved_bits = 0;
    };

    [[nodiscard]] Copy copy_from(std::uint32_t at, std::uint32_t distance, bool repeats) const {
        constexpr int literal_bits = 5;
        const auto first = bytes_->begin() + at;
        const auto length = std::mismatch(first, bytes_->end(), first - distance).first - first;
        int cost = repeats ? 6 : 8;
        for (std::uint32_t rest = repeats ? 0 : distance; rest != 0; rest >>= 1) {
            ++cost;
        }
        return {{static_cast<std::uint32_t>(length), distance},
                literal_bits * static_cast<int>(length) - cost};
    }

    [[nodiscard]] Copy best_copy(std::uint32_t at, std::uint32_t last_distance) const {
        constexpr int most_tries = 128;
        Copy best = last_distance <= at ? copy_from(at, last_distance, true) : Copy{};
        std::uint32_t from = earlier_[at];
        for (int tries = 0; from != 0 && tries < most_tries; ++tries, from = earlier_[from]) {
            const Copy copy = copy_from(at, at - from, false);
            best = copy.saved_bits > best.saved_bits ? copy : best;
        }
        return best;
    }

    const Bytes* bytes_;
    std::vector<std::uint32_t> earlier_;
};

Bytes compress(const Bytes& bytes) {
    const Matcher matcher(bytes);
    BitWriter writer;
    StepCoder steps(writer);
    for (std::uint32_t at = 0; at < bytes.size();) {
        const Step step = matcher.step_at(at, steps.last_distance());
        steps.code(step, at == 0 ? std::uint8_t{0} : bytes[at - 1]);
        at += std::max(step.length, 1U);
    }
    return std::move(writer).finish();
}

template <typename... Code>
Bytes pack(Span<Shader> shaders, Code... members) {
    Bytes records;
    bool has_code = false;
    for (const Shader& shader : shaders) {
        (put_record(records, record_of(shader.*members)), ...);
        has_code = (has_code || ... || !(shader.*members).empty());
    }
    return has_code ? compress(records) : Bytes();
}

}  // namespace

Bytes pack_spirv(Span<Shader> shaders) {
    return pack(shaders, &Shader::spirv);
}

Bytes pack_text(Span<Shader> shaders) {
    return pack(shaders, &Shader::glsl, &Shader::essl);
}

}  // namespace upsweep::internal::packing
