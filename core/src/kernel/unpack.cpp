#include "packer/format.hpp"
#include "upsweep/internal/owned_shader.hpp"

namespace upsweep::internal {
namespace {

class BitReader {
public:
    explicit BitReader(Span<std::uint8_t> bytes) : next_(bytes.begin()) {
        for (std::size_t byte = 0; byte < sizeof window_; ++byte) {
            window_ = window_ << 8 | *next_++;
        }
    }

    bool code(packing::Probability& one, bool /*bit*/) {
        const bool bit = window_ <= interval_.middle(one);
        interval_.narrow(bit, one);
        while (interval_.has_settled_byte()) {
            interval_.take_byte();
            window_ = window_ << 8 | *next_++;
        }
        return bit;
    }

private:
    const std::uint8_t* next_;
    std::uint32_t window_ = 0;
    packing::Interval interval_;
};

/// Reads one record, and decompresses nothing after it.
class RecordReader {
public:
    RecordReader(Span<std::uint8_t> packed, std::size_t record) : bits_(packed) {
        for (std::size_t begun = 0; begun <= record; ++begun) {
            at_ = end_;
            const auto length = static_cast<std::size_t>(number());
            end_ = at_ + length;
        }
    }

    [[nodiscard]] bool has_more() const { return at_ != end_; }

    std::uint8_t byte() {
        while (bytes_.size() <= at_) {
            take_step();
        }
        return bytes_[at_++];
    }

    std::uint64_t number() {
        std::uint64_t value = 0;
        for (unsigned shift = 0;; shift += 7) {
            const std::uint64_t part = byte();
            value |= (part & 0x7F) << shift;
            if (part < 0x80) {
                return value;
            }
        }
    }

private:
    void take_step() {
        const std::size_t done = bytes_.size();
        const packing::Step step = steps_.code({}, done == 0 ? std::uint8_t{0} : bytes_.back());
        bytes_.resize(done + std::max(step.length, 1U), step.literal);
        std::uint8_t* const first = &bytes_[done];
        for (std::uint8_t* to = first; to != first + step.length; ++to) {
            *to = *(to - step.distance);
        }
    }

    BitReader bits_;
    packing::StepCoder<BitReader> steps_{bits_};
    packing::Bytes bytes_;
    std::size_t at_ = 0;
    std::size_t end_ = 0;
};

std::vector<std::uint32_t> unpack_spirv(Span<std::uint8_t> packed, std::size_t index) {
    RecordReader record(packed, index);
    packing::RecentIds ids;
    std::vector<std::uint32_t> words;
    for (std::size_t next_instruction = packing::spirv_header_words; record.has_more();) {
        if (words.size() == next_instruction) {
            const std::uint64_t opcode = record.number();
            words.push_back(static_cast<std::uint32_t>(record.number() << 16 | opcode));
            next_instruction += words.back() >> 16;
        } else {
            words.push_back(ids.id_of(record.number()));
        }
    }
    return words;
}

std::string unpack_text(Span<std::uint8_t> packed, std::size_t index) {
    RecordReader record(packed, index);
    packing::RecentIds ids;
    std::string text;
    while (record.has_more()) {
        if (const std::uint8_t byte = record.byte(); byte == packing::id_mark) {
            text.append("_").append(std::to_string(ids.id_of(record.number())));
        } else {
            text += static_cast<char>(byte);
        }
    }
    return text;
}

}  // namespace

OwnedShader unpack(const ShaderPack& pack, std::size_t index, Api api) {
    const Shader& entry = pack.shaders[index];
    OwnedShader shader = {
        entry.name, {}, {}, {}, entry.bindings, entry.constant_bytes, entry.operator_has_loops};
    if (api == Api::vulkan) {
        shader.spirv = pack.spirv.empty() ? std::vector(entry.spirv.begin(), entry.spirv.end())
                                          : unpack_spirv(pack.spirv, index);
        return shader;
    }
    const bool es = api == Api::gles;
    const Span<char> plain = es ? entry.essl : entry.glsl;
    (es ? shader.essl : shader.glsl) = pack.text.empty()
                                           ? std::string(plain.begin(), plain.end())
                                           : unpack_text(pack.text, 2 * index + (es ? 1 : 0));
    return shader;
}

}  // namespace upsweep::internal
