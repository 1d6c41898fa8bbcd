#include "pieces/extremes.hpp"

#include <cmath>
#include <cstring>

#include "files/numbers.hpp"

namespace upsweep::cli {
namespace {

template <typename T>
auto number_at(const Bytes& items, std::size_t index) {
    T item{};
    std::memcpy(&item, &items[index * sizeof(T)], sizeof(T));
    if constexpr (std::is_class_v<T>) {
        return item.value();
    } else {
        return item;
    }
}

template <typename T>
bool displaces(T later, T earlier, Op op) {
    if (std::isnan(earlier) || std::isnan(later)) {
        return !std::isnan(earlier);
    }
    return op == Op::argmin ? later < earlier : later > earlier;
}

}  // namespace

void Extremes::merge(const Extremes& later, Op op, ItemType type) {
    visit_number(type, [&]<typename T>(T) {
        for (std::size_t line = 0; line < indices.size(); ++line) {
            if (later.indices[line] != missing_index &&
                displaces(number_at<T>(later.values, line), number_at<T>(values, line), op)) {
                indices[line] = later.indices[line];
                std::memcpy(&values[line * sizeof(T)], &later.values[line * sizeof(T)], sizeof(T));
            }
        }
    });
}

}  // namespace upsweep::cli
