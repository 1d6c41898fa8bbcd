#pragma once

#include "verify/case.hpp"

namespace upsweep::verify {

/// An operation's arguments with the case's dimensions, and with no range or value. They point into
/// the case. An axis of 0 stays unset, as a call that is not a tensor's needs it.
template <typename Arguments>
Arguments dimensions_of(const Case& description) {
    Arguments arguments;
    arguments.count = description.count;
    if constexpr (requires { arguments.resets; }) {
        arguments.resets = description.resets;
    }
    if constexpr (requires { arguments.shape; }) {
        arguments.shape = description.shape;
    }
    if constexpr (requires { arguments.axis; }) {
        if (description.axis != 0) {
            arguments.axis = description.axis;
        }
        arguments.input_strides = description.input_strides;
        arguments.output_strides = description.output_strides;
    }
    if constexpr (requires { arguments.bits; }) {
        arguments.bits = description.bits;
    }
    if constexpr (requires { arguments.k; }) {
        arguments.k = description.k;
    }
    if constexpr (requires { arguments.capacity; }) {
        arguments.capacity = description.capacity;
    }
    return arguments;
}

}  // namespace upsweep::verify
