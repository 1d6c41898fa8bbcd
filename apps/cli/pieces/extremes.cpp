#include "pieces/extremes.hpp"

namespace upsweep::cli {
namespace {

bool displaces(const verify::Format& format, std::uint64_t later, std::uint64_t earlier, Op op) {
    if (format.is_nan(earlier) || format.is_nan(later)) {
        return !format.is_nan(earlier);
    }
    return op == Op::argmin ? format.rank_of(later) < format.rank_of(earlier)
                            : format.rank_of(later) > format.rank_of(earlier);
}

}  // namespace

void Extremes::merge(const Extremes& later, Op op, ItemType type) {
    for (std::size_t line = 0; line < indices.size(); ++line) {
        const std::uint64_t value = scalar_at(later.values, type, line);
        if (later.indices[line] != missing_index &&
            displaces(type.format(), value, scalar_at(values, type, line), op)) {
            indices[line] = later.indices[line];
            put_scalar(values, type, line, value);
        }
    }
}

}  // namespace upsweep::cli
