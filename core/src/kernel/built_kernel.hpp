#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

#include "kernel/bindings.hpp"

namespace upsweep::internal {

/// Whether the constants have an UPSWEEP_INITIAL_FIELD.
template <typename Constants, typename = void>
inline constexpr bool has_initial_field = false;
template <typename Constants>
inline constexpr bool has_initial_field<Constants, std::void_t<decltype(Constants::initial)>> =
    true;

/// One of the library's modules, compiled with its parameters and its bindings' slots.
class BuiltKernel {
public:
    BuiltKernel(const Parameters& parameters, const Wiring& wiring, std::uint32_t value_words,
                bool has_custom_functions)
        : parameters_(parameters),
          wiring_(wiring),
          value_words_(value_words),
          has_custom_functions_(has_custom_functions) {}

    void take(std::unique_ptr<KernelBackend> compiled) { compiled_ = std::move(compiled); }

    [[nodiscard]] const Wiring& wiring() const { return wiring_; }
    [[nodiscard]] const Parameters& parameters() const { return parameters_; }
    /// Whether the binding uses another's slot. The ranges that a dispatch gives the bindings
    /// of one slot start within 256 units of its aligned start.
    [[nodiscard]] bool shares_slot(Binding binding) const;

    /// Fills in the constants' offsets.
    template <typename Constants>
    void dispatch(CommandSink& sink, const Buffers& buffers, Constants constants,
                  std::uint32_t workgroups) const {
        Dispatch work = bind(buffers, constants.offsets, workgroups);
        work.constants = &constants;
        work.constant_bytes = std::min<std::size_t>(sizeof(constants), max_constant_bytes);
        if constexpr (has_initial_field<Constants>) {
            trim_initial(&constants, sizeof(constants), offsetof(Constants, initial),
                         sizeof(constants.initial));
        } else {
            static_assert(sizeof(Constants) <= max_constant_bytes);
        }
        if (has_custom_functions_) {
            dispatch_with_custom(sink, work, *buffers.custom);
        } else {
            sink.dispatch(*compiled_, work);
        }
    }

private:
    using Offsets = std::array<std::uint8_t, max_bindings>;

    /// Shortens the `initial` field at `offset` to the operator's words, and moves the later fields
    /// up to match GLSL. There the build refuses a block of over 128 bytes.
    void trim_initial(void* constants, std::size_t bytes, std::size_t offset,
                      std::size_t field_bytes) const;
    Dispatch bind(const Buffers& buffers, Offsets& offsets, std::uint32_t workgroups) const;
    void dispatch_with_custom(CommandSink& sink, Dispatch work,
                              const CustomArguments& custom) const;

    std::unique_ptr<KernelBackend> compiled_;
    Parameters parameters_;
    Wiring wiring_;
    std::uint32_t value_words_;
    bool has_custom_functions_;
};

using KernelPtr = std::shared_ptr<const BuiltKernel>;

}  // namespace upsweep::internal
