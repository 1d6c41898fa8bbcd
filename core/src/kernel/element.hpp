#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "kernel/custom_use.hpp"
#include "kernel/interface.hpp"
#include "upsweep/result.hpp"
#include "upsweep/shader.hpp"
#include "upsweep/types.hpp"

namespace upsweep::internal {

/// How an element lies in a caller's buffer.
struct Stored {
    std::uint32_t bytes = word_bytes;
    Format format = Format::value;

    /// Kernels address words, or narrower elements.
    [[nodiscard]] constexpr std::uint32_t unit_bytes() const { return std::min(bytes, word_bytes); }
    [[nodiscard]] constexpr bool is_narrow() const { return bytes < word_bytes; }
};

/// An operator and its values, as kernels see them.
struct Element {
    /// Its part of a shader's name.
    const char* name = "";
    /// Takes the place of the library's own kernels. Valid only during `create`.
    const ShaderPack* custom_pack = nullptr;
    /// Of what is combined, and so of an initial value and a total.
    std::uint32_t words = 1;
    Stored input = {};
    Stored output = {};
    Arithmetic arithmetic = Arithmetic::add;
    Scalar scalar = Scalar::unsigned_integer;
    bool commutative = true;
    /// Its words mean what only the operator knows.
    bool is_custom = false;
    /// The most elements whose result is sure to fit an output type that the caller did not choose,
    /// and whose indices fit the host's own functions.
    std::uint64_t max_count = UINT64_MAX;
    CustomUse custom = {};

    [[nodiscard]] std::uint64_t bytes() const { return bytes_of_words(words); }
    [[nodiscard]] bool fills_quads() const { return input.bytes % bytes_of_words(quad_words) == 0; }
    [[nodiscard]] Parameters parameters() const;
    /// Of a float input: its bits at the top of a word, or an f64's high word.
    [[nodiscard]] std::uint32_t infinity() const;
};

/// For a scan or a reduction.
Result<Element> describe_element(const DeviceProfile& profile, Type type, Op op,
                                 const CustomOperator* custom = nullptr,
                                 std::optional<Type> output_type = std::nullopt);

/// Where the file has an operator.
Result<Element> describe_custom(Type type, Op op, const CustomOperator& custom,
                                std::optional<Type> output_type);

/// The same element, with the file's kernels and these of its functions.
Result<Element> with_custom_functions(Element element, const CustomOperator& custom,
                                      const CustomFunction& load, const CustomFunction& store);

/// That of a scan or a reduction, with the file's `load` and this `store`, where they are defined.
Result<Element> with_load_and_store(const Element& element, const CustomOperator& custom,
                                    const CustomFunction& store);

/// For an operation that only compares elements or moves them.
Result<Element> describe_element(const DeviceProfile& profile, Type type);

/// Refuses vectors and flags. Keys are compared by their bits, so f64 needs no device feature.
Result<Element> describe_key(const DeviceProfile& profile, Type type);

}  // namespace upsweep::internal
