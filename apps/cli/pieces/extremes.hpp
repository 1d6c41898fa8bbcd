#pragma once

#include "elements/indices.hpp"
#include "upsweep/types.hpp"

namespace upsweep::cli {

/// What argmin or argmax has chosen in each of some lines.
struct Extremes {
    Indices indices;
    Bytes values;

    /// Takes the choices that the library would prefer, from a later part of the same lines.
    void merge(const Extremes& later, Op op, ItemType type);
};

}  // namespace upsweep::cli
