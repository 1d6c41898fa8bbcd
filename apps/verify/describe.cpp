#include <array>
#include <sstream>

#include "verify/subject.hpp"

namespace upsweep::verify {
namespace {

constexpr std::array type_names = {"u32", "i32",   "f32",   "u64", "i64",
                                   "f64", "uvec4", "ivec4", "vec4"};
constexpr std::array op_names = {"add", "mul", "min", "max", "affine2d"};
constexpr std::array layout_names = {"", " heads", " resets", " tensor"};
constexpr std::array keep_names = {"flags", "eq", "ne", "lt", "ge"};
constexpr std::array start_names = {"", ", CPU initial", ", GPU initial", ", initial in total"};

template <std::size_t N, typename Enum>
std::string name(const std::array<const char*, N>& names, Enum value) {
    return names.at(static_cast<std::size_t>(value));
}

const char* when(bool condition, const char* text) {
    return condition ? text : "";
}

template <typename Options>
std::string operator_name(const Options& options) {
    return options.custom != nullptr
               ? "custom " + std::to_string(options.custom->words) + "-word"
               : name(type_names, options.type) + " " + name(op_names, options.op);
}

std::string describe(const ScanOptions& options) {
    return "scan " + operator_name(options) + name(layout_names, options.layout) +
           when(options.kind == Kind::exclusive, " exclusive") + when(options.reverse, " reverse") +
           when(options.in_place, " in-place") + when(options.reproducible, " reproducible");
}

std::string describe(const ReduceOptions& options) {
    return "reduce " + operator_name(options);
}

std::string describe(const CompactOptions& options) {
    const std::string element = options.keep == Keep::flagged
                                    ? std::to_string(options.element_words) + "-word"
                                    : name(type_names, options.type);
    return "compact " + element + " " + name(keep_names, options.keep);
}

std::string describe(const SortOptions& options) {
    const std::string payload = " " + std::to_string(options.payload_words) + "-word payload";
    return "sort " + name(type_names, options.type) +
           when(options.payload_words != 0, payload.c_str()) +
           when(options.descending, " descending");
}

void list(std::ostream& text, const char* label, const std::vector<std::uint64_t>& items) {
    text << when(!items.empty(), label);
    for (const std::uint64_t item : items) {
        text << ' ' << item;
    }
}

}  // namespace

std::string to_string(const AnyOptions& options) {
    return std::visit(
        [](const auto& given) { return describe(given) + when(given.gpu_count, " gpu-count"); },
        options);
}

std::string to_string(const Case& description) {
    const Offsets& offsets = description.offsets;
    std::ostringstream text;
    text << "count " << description.count << ", seed " << description.seed;
    list(text, ", offsets",
         {offsets.input, offsets.output, offsets.scratch, offsets.side, offsets.small});
    text << when(description.in_place, ", in place") << name(start_names, description.initial)
         << when(description.total, ", total") << ", flag spacing " << description.flag_spacing;
    if (description.gpu_count) {
        text << ", GPU count " << *description.gpu_count;
    }
    list(text, ", resets", description.resets);
    list(text, ", shape", description.shape);
    if (!description.shape.empty()) {
        text << ", axis " << description.axis;
    }
    if (description.bits) {
        text << ", bits " << description.bits->low << ':' << description.bits->high;
    }
    if (description.distinct_keys != 0) {
        text << ", " << description.distinct_keys << " distinct keys";
    }
    return text.str();
}

}  // namespace upsweep::verify
