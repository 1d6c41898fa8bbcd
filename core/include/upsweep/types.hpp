#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <variant>

#include "upsweep/device.hpp"
#include "upsweep/settable.hpp"
#include "upsweep/shader.hpp"
#include "upsweep/span.hpp"

namespace upsweep {

namespace internal {
struct ValueNumbers;
}  // namespace internal

/// Integers of 32 and 64 bits wrap, and narrower ones only if `output_type` asks for it. Only f64
/// needs a device feature. Vectors combine component by component.
///
/// The wider types that each input type may have as its `output_type`:
///
///     flag        every integer type, f16, bf16, f32
///     u8          u16, i16, u32, i32, u64, i64, f16, bf16, f32
///     i8          i16, i32, i64, f16, bf16, f32
///     u16         u32, i32, u64, i64, f32
///     i16         i32, i64, f32
///     u32         u64, i64
///     i32         i64
///     f16, bf16   f32
enum class Type {
    u32,
    i32,
    f32,
    u64,
    i64,
    f64,
    uvec4,
    ivec4,
    vec4,
    /// The narrow types lie packed, and a range of them may start and end at any element. The
    /// buffer must hold the whole 4-byte words around it, whose other bytes keep their values.
    u8,
    i8,
    u16,
    i16,
    /// These two are combined in f32, and rounded to nearest even when they are stored. f16
    /// denormals are kept.
    f16,
    bf16,
    /// A byte that counts as 1 unless it is 0. Without an `output_type`, a sum takes fewer than
    /// 2^32 of them.
    flag,
};

enum class Op {
    add,
    mul,
    /// The identities of these two are the output type's largest and smallest value, or the
    /// infinities. -0 is below +0. A NaN propagates, and is written as 0x7FC00000, or as
    /// 0x7FF8000000000000 in f64.
    min,
    max,
    /// With `Type::f32`: an element is six floats (a, b, c, d, x, y) that map (u, v) to
    /// (a u + c v + x, b u + d v + y). The later element is applied first, as in nested
    /// transforms. The identity is (1, 0, 0, 1, 0, 0).
    affine2d,
    /// Reductions of a scalar type, which give an index: that of the first NaN, or else of the
    /// first least or greatest element. -0 equals +0.
    argmin,
    argmax,
};

/// How the elements fall into parts that are processed apart.
enum class Layout {
    /// They are one.
    flat,
    /// A scan starts again at each set flag of `heads`.
    head_flags,
    /// A scan starts again at each index in `resets`.
    reset_list,
    /// The lines along one axis of a tensor.
    tensor_axis,
    /// The `segments` that offsets on the GPU bound.
    segments,
};

/// Segment i is the elements from offset i up to offset i + 1. Elements outside all segments are
/// left alone. Wrong offsets give unspecified values, but no access outside the call's ranges.
/// The elements, the offsets and a reduction's results must each fit a binding.
struct Segments {
    /// `count` + 1 ascending u32.
    Range offsets = {};
    /// It must be set, if only to 0. A call's `gpu_count` replaces it, and is clamped to it.
    Settable<std::uint64_t> count = {};
};

/// Bytes from one element to the next, for each axis of a tensor. Empty stands for C order with no
/// gaps. Each is a multiple of 4, or of a narrow type's size, and is not negative. An input's may
/// be 0, and an output may not overlap itself.
///
/// A view that is larger than a binding is cut into pieces of a few dispatches each. A call may
/// have 4,096 pieces, plus 256 for each binding that its data would fill; with `one_workgroup` or
/// `monotone`, plus one for every 16,384 elements if that is more. Past that it is refused with
/// `too_large`. Dense tensors, row pitches and struct fields never are. A flat scan of a transposed
/// tensor often is, since it must keep C order.
using Strides = Span<std::int64_t>;

/// The bits from `low` up to, and not including, `high`.
struct BitRange {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
};

/// How an input of many tiles is processed. `create` refuses a path that it cannot take, such
/// as the single pass for sorts of lines or segments, or either forced path for monotone sums with
/// `strided` or `line_carries`.
enum class Algorithm {
    /// The fastest that is known to suit the device and the count.
    automatic,
    /// Reads the input once. Refused on a device whose host forbade it.
    single_pass,
    /// Reads the input twice, and no workgroup looks at another's progress.
    multi_pass,
    /// For small counts: one small kernel, which is quick to create, and right at any count. Up to
    /// 65,536 elements it needs no scratch, where the call's ranges fit the device's bindings. With
    /// `Layout::segments` it always needs some, and with `strided` it may, since any two elements
    /// may lie too far apart for one binding. For scans, compactions and runs of keys.
    one_workgroup,
};

inline constexpr std::uint32_t max_element_words = 16;

/// The index that argmin and argmax give where there is no element.
inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

/// A copy of one element on the CPU, which must have the element's size.
///
/// A number, or an array of one for each component, is converted to the element's type, and refused
/// if that would change it: `Value{1}` suits f32, and `Value{0.5F}` is refused for u32. These
/// are taken as bits: a struct, an address with a size, unsigned integers of another size than a
/// component's, a `std::uint16_t` for f16 or bf16, and every value of a custom operator or the C
/// API.
class Value {
public:
    Value() = default;

    template <typename T, typename = std::enable_if_t<std::is_trivially_copyable_v<T>>>
    explicit Value(const T& element) : Value(&element, sizeof(T)) {
        static_assert(sizeof(T) <= sizeof(words_), "an element has at most 16 words");
        static_assert(!std::is_pointer_v<T>, "pass the element, or its address and its size");
        using Item = std::remove_all_extents_t<typename ItemOf<T>::Is>;
        if constexpr (std::is_arithmetic_v<Item>) {
            content_ = std::is_floating_point_v<Item> ? Content::floats
                       : std::is_signed_v<Item>       ? Content::signed_integers
                                                      : Content::unsigned_integers;
            number_bytes_ = sizeof(Item);
        }
    }

    /// A size that no element has is refused by the operation that gets the value.
    Value(const void* element, std::size_t bytes) : bytes_(bytes) {
        if (bytes != 0 && bytes <= sizeof(words_)) {
            std::memcpy(words_.data(), element, bytes);
        }
    }

    [[nodiscard]] const std::uint32_t* data() const { return words_.data(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    friend struct internal::ValueNumbers;
    enum class Content { bytes, unsigned_integers, signed_integers, floats };

    template <typename T>
    struct ItemOf {
        using Is = T;
    };
    template <typename T, std::size_t size>
    struct ItemOf<std::array<T, size>> : ItemOf<T> {};

    std::array<std::uint32_t, max_element_words> words_ = {};
    std::size_t bytes_ = 0;
    Content content_ = Content::bytes;
    /// The size of each number, or 0 for bytes.
    std::uint32_t number_bytes_ = 0;
};

/// What stands to the left of the first element: the identity, a CPU value, or one element on the
/// GPU, such as an earlier call's total. An empty value and a null range are refused. It has the
/// accumulator's type, which is the output's, widened to 32 bits if that is narrow. For `min` and
/// `max` into a narrow integer type, a CPU value outside that type is refused, and one on the GPU
/// is clamped to it. A CPU value starts every line, and every one of `Segments`, though a scan
/// of a tensor or with strides takes none of over 8 words. A tensor's range has an element for each
/// line, in C order.
using Initial = std::variant<std::monostate, Value, Range>;

/// What a call gives the host's own `load`, `keep`, `key` and `store`.
///
/// The buffers that the operation's functions use, and the ranges of elements that the call still
/// has, may total three on every device. A device with more storage buffers takes up to seven, and
/// `create` refuses more than fit. A histogram's output and the results of argmin or argmax count
/// as one range. These do not count: the scratch, the initial value, a GPU count, a compaction's
/// counts, a total and a plain reduction's result. Where only one range fits beside the buffers of
/// a `keep`, a compaction with `indices` takes no `output`.
struct CustomArguments {
    /// Item i goes to the file's binding i. Those that the operation's functions use must fit a
    /// binding, start at a multiple of `Capabilities::offset_alignment`, and have whole words. One
    /// that `store` writes may overlap no other range of the call.
    std::array<Range, max_custom_buffers> buffers = {};
    /// The file's whole push constant block, taken as bits.
    Value constants = {};
};

}  // namespace upsweep
