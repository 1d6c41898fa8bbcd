#include <array>
#include <sstream>

#include "verify/names.hpp"
#include "verify/subject.hpp"

namespace upsweep::verify {
namespace {

constexpr std::array layout_names = {"", " heads", " resets", " tensor", " segments"};
constexpr std::array start_names = {"", ", CPU initial", ", GPU initial", ", initial in total"};

template <std::size_t N, typename Enum>
std::string name(const std::array<const char*, N>& names, Enum value) {
    return names.at(static_cast<std::size_t>(value));
}

const char* when(bool condition, const char* text) {
    return condition ? text : "";
}

std::string name(Type type) {
    return format_of(type).name;
}

template <typename Options>
std::string combination(const Options& options) {
    const std::string output = options.output_type ? " into " + name(*options.output_type) : "";
    const std::string op = options.custom != nullptr && options.custom->has_operator
                               ? "custom " + std::to_string(options.custom->words) + "-word"
                               : name(options.type) + output + " " + name_in(op_names, options.op);
    return op + name(layout_names, options.layout) + when(options.strided, " strided") +
           when(custom_of(options).load.is_defined, " load");
}

template <typename Options>
std::string ordering(const Options& options) {
    const std::string payload = " " + std::to_string(options.payload_words) + "-word payload";
    return name(options.type) + when(options.payload_words != 0, payload.c_str()) +
           when(options.descending, " descending") + when(options.indices, " indices");
}

std::string describe(const ScanOptions& options) {
    return "scan " + combination(options) + when(options.kind == Kind::exclusive, " exclusive") +
           when(options.reverse, " reverse") + when(options.in_place, " in-place") +
           when(options.reproducible, " reproducible") + when(options.byte_flags, " byte-flags") +
           when(options.line_carries, " line-carries") + when(options.monotone, " monotone") +
           when(custom_of(options).store.is_defined, " store");
}

std::string describe(const ReduceOptions& options) {
    return "reduce " + combination(options);
}

std::string describe(const CompactOptions& options) {
    const std::string element = options.keep == Keep::flagged && options.type == Type::u32
                                    ? std::to_string(options.element_words) + "-word"
                                    : name(options.type);
    return "compact " + element + " " +
           (options.keep == Keep::flagged ? "flags" : name_in(comparison_names, options.keep)) +
           when(options.byte_flags, " byte-flags") + when(options.indices, " indices") +
           when(options.written_count, " written-count") +
           when(custom_of(options).keep.is_defined, " keep") +
           when(custom_of(options).store_kept.is_defined, " store");
}

std::string describe(const HistogramOptions& options) {
    return "histogram " + name(options.type) + " " + std::to_string(options.bins) +
           when(options.custom != nullptr, " key") + when(options.offsets, " offsets");
}

std::string describe(const SortOptions& options) {
    return "sort " + ordering(options) + name(layout_names, options.layout);
}

std::string describe(const TopKOptions& options) {
    return "top-k " + ordering(options);
}

std::string describe(const KeyRunsOptions& options) {
    return "runs " + name(options.type);
}

std::string describe(const DispatchSizeOptions& options) {
    return "dispatch-size " + std::to_string(options.items_per_workgroup);
}

template <typename T>
void list(std::ostream& text, const char* label, const std::vector<T>& items) {
    constexpr std::size_t most = 60;
    text << when(!items.empty(), label);
    for (std::size_t i = 0; i < items.size() && i < most; ++i) {
        text << ' ' << items[i];
    }
    if (items.size() > most) {
        text << " and " << items.size() - most << " more";
    }
}

}  // namespace

std::string to_string(const AnyOptions& options) {
    return std::visit([](const auto& given) { return describe(given); }, options) +
           when(has_gpu_count(options), " gpu-count");
}

std::string to_string(const Case& description) {
    const Offsets& offsets = description.offsets;
    std::ostringstream text;
    text << "count " << description.count << ", seed " << description.seed;
    list(text, ", offsets",
         Words{offsets.input, offsets.output, offsets.scratch, offsets.side, offsets.small});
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
    list(text, ", input strides", description.input_strides);
    list(text, ", output strides", description.output_strides);
    list(text, ", segments", description.segments);
    if (description.k != 0) {
        text << ", k " << description.k;
    }
    if (description.capacity) {
        text << ", capacity " << *description.capacity;
    }
    text << when(description.without_input, ", no input")
         << when(description.without_output, ", no output")
         << when(description.without_run_offsets, ", no offsets");
    if (description.bits) {
        text << ", bits " << description.bits->low << ':' << description.bits->high;
    }
    if (description.distinct_keys != 0) {
        text << ", " << description.distinct_keys << " distinct keys";
    }
    return text.str();
}

}  // namespace upsweep::verify
