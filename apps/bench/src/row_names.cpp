#include <algorithm>
#include <bit>
#include <charconv>
#include <optional>

#include "bench/rows.hpp"
#include "culling_rows.hpp"
#include "data.hpp"
#include "integer_affine.hpp"
#include "plain_io.hpp"
#include "tools.hpp"
#include "upsweep/internal/errors.hpp"
#include "verify/names.hpp"
#include "workgroup_rows.hpp"

namespace upsweep::bench {
namespace {

constexpr std::uint64_t most_elements = most_words * word_bytes;

/// "2^n" or decimal, up to `most_elements`.
std::optional<std::uint64_t> parse_number(std::string_view text) {
    const bool power = text.starts_with("2^");
    text.remove_prefix(power ? 2 : 0);
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() ||
        number > (power ? std::countr_zero(most_elements) : most_elements)) {
        return std::nullopt;
    }
    return power ? std::uint64_t{1} << number : number;
}

/// Empty unless the text is extents between x's, with a product from 1 to `most_elements`.
std::vector<std::uint64_t> parse_shape(std::string_view text) {
    std::vector<std::uint64_t> shape;
    std::uint64_t count = 1;
    for (std::size_t from = 0; from <= text.size();) {
        const std::size_t to = std::min(text.find('x', from), text.size());
        shape.push_back(parse_number(text.substr(from, to - from)).value_or(0));
        count *= shape.back();
        if (count == 0 || count > most_elements) {
            return {};
        }
        from = to + 1;
    }
    return shape;
}

/// The words of a family's name that nothing has taken yet.
class Terms {
public:
    explicit Terms(std::string_view family) : rest_('-' + std::string(family) + '-') {}

    [[nodiscard]] bool empty() const { return rest_ == "-"; }

    bool take(std::string_view term) {
        const std::size_t at = rest_.find('-' + std::string(term) + '-');
        if (at != std::string::npos) {
            rest_.erase(at, term.size() + 1);
        }
        return at != std::string::npos;
    }

    /// The 3 of "axis3".
    std::optional<std::uint64_t> take_number(const std::string& prefix) {
        const std::string digits = digits_after(prefix);
        const auto number = parse_number(digits);
        return number && take(prefix + digits) ? number : std::nullopt;
    }

    std::vector<std::uint64_t> take_shape() {
        const std::string extents = digits_after("");
        std::vector<std::uint64_t> shape = parse_shape(extents);
        if (!shape.empty()) {
            take(extents);
        }
        return shape;
    }

    std::optional<Type> take_type(const std::string& prefix = "") {
        for (const verify::Format& format : verify::formats) {
            const Type type = format.type;
            const bool has_data = type != Type::f64 && type != Type::ivec4 && type != Type::flag;
            if (has_data && take(prefix + format.name)) {
                return type;
            }
        }
        return std::nullopt;
    }

    Algorithm take_algorithm() {
        for (const auto& [name, algorithm] : verify::algorithm_names) {
            if (take(name)) {
                return algorithm;
            }
        }
        return Algorithm::automatic;
    }

    Op take_op() {
        if (take("min")) {
            return Op::min;
        }
        return take("max") ? Op::max : Op::add;
    }

private:
    [[nodiscard]] std::string digits_after(const std::string& prefix) const {
        for (char digit = '0'; digit <= '9'; ++digit) {
            if (const auto at = rest_.find('-' + prefix + digit); at != std::string::npos) {
                const std::size_t from = at + 1 + prefix.size();
                return rest_.substr(from, rest_.find('-', from) - from);
            }
        }
        return {};
    }

    std::string rest_;
};

/// A row that names no output type keeps its own.
template <typename Options>
void let_wrap(Options& options) {
    if (verify::format_of(options.type).is_narrow()) {
        options.output_type = options.output_type.value_or(options.type);
    }
}

/// Takes terms for a row, and leaves those that its operation has no use for.
struct Reader {
    Terms terms;
    Row& row;
    /// Elements from one line of the last axis to the next, in input and output. 0 if dense.
    std::uint64_t pitch = 0;

    Layout lines() {
        row.call.shape = terms.take_shape();
        row.call.axis =
            static_cast<std::int32_t>(std::max<std::size_t>(row.call.shape.size(), 1) - 1);
        return row.call.shape.empty() ? Layout::flat : Layout::tensor_axis;
    }

    Layout any_axis() {
        const Layout layout = lines();
        if (layout == Layout::tensor_axis) {
            row.call.axis =
                static_cast<std::int32_t>(terms.take_number("axis").value_or(row.call.axis));
            pitch = terms.take_number("pitch").value_or(0);
        }
        return layout;
    }

    bool cuts(const std::string& prefix, Cuts::Spread spread) {
        row.cuts = {spread, static_cast<std::uint32_t>(terms.take_number(prefix).value_or(0))};
        return row.cuts.length != 0;
    }

    Layout or_segments(Layout layout) {
        using enum Cuts::Spread;
        const bool cut =
            layout == Layout::flat && (cuts("mixed", mixed) || cuts("skewed", skewed) ||
                                       cuts("padded", padded) || cuts("even", even));
        return cut ? Layout::segments : layout;
    }

    void scan_operator(ScanOptions& options) {
        if (terms.take("affine2d")) {
            options.type = Type::f32;
            options.op = Op::affine2d;
        } else if (terms.take("custom")) {
            options.type = Type::u32;
            options.custom = &integer_affine();
        } else if (options.layout == Layout::flat && terms.take("counters")) {
            options.type = Type::u64;
            options.layout = Layout::reset_list;
            row.call.initial = verify::Start::total;
            row.call.total = true;
            row.call.initial_value = verify::to_words<std::uint64_t>({0x1'FFFF'FFFF});
        } else {
            options.reproducible = terms.take("reproducible");
            options.monotone = terms.take("monotone");
            options.output_type = terms.take_type("to-");
            options.type = options.reproducible || options.monotone
                               ? Type::f32
                               : terms.take_type().value_or(options.type);
            options.op = terms.take_op();
            let_wrap(options);
            return;
        }
        options.kind = Kind::inclusive;
    }

    ScanOptions scan(ScanOptions options) {
        options.layout = or_segments(any_axis());
        options.custom = terms.take("load-store") ? &plain_io() : nullptr;
        if (options.custom == nullptr) {
            scan_operator(options);
        }
        if (options.layout == Layout::flat && terms.take("segmented")) {
            options.layout = Layout::head_flags;
            options.kind = Kind::inclusive;
        }
        options.strided = pitch != 0;
        options.reverse = terms.take("reverse");
        options.in_place = row.call.in_place = !options.strided && terms.take("in-place");
        options.gpu_count = options.layout != Layout::segments && terms.take("gpu-count");
        if (terms.take("unaligned")) {
            row.call.offsets = {.input = 4, .output = 4};
        } else if (terms.take("shifted")) {
            row.call.offsets = {.input = 4, .output = 8};
        }
        options.algorithm = terms.take_algorithm();
        return options;
    }

    ReduceOptions reduce(Type type, Op op) {
        ReduceOptions options = {.op = op, .layout = or_segments(any_axis())};
        if (op == Op::add) {
            options.output_type = terms.take_type("to-");
            options.op = terms.take_op();
        }
        options.type = terms.take_type().value_or(type);
        let_wrap(options);
        options.strided = pitch != 0;
        options.custom = terms.take("load") ? &plain_io() : nullptr;
        return options;
    }

    CompactOptions compact() {
        const bool is_wide = terms.take("u64");
        row.call.operand =
            is_wide ? verify::Words{0, data::median_word} : verify::Words{data::median_word};
        return {.type = is_wide ? Type::u64 : Type::u32,
                .keep = Keep::less,
                .algorithm = terms.take_algorithm()};
    }

    HistogramOptions histogram() {
        row.call.distinct_keys = terms.take("equal") ? 1 : 0;
        HistogramOptions options = {
            static_cast<std::uint32_t>(terms.take_number("bins").value_or(256))};
        options.type = terms.take("u8") ? Type::u8 : terms.take("u16") ? Type::u16 : Type::u32;
        options.custom = terms.take("key") ? &plain_io() : nullptr;
        return options;
    }

    std::uint32_t payload_words() {
        const std::uint64_t words =
            terms.take("pairs") ? 1 : terms.take_number("payload").value_or(0);
        if (words == 0) {
            terms.take("keys");
        }
        return static_cast<std::uint32_t>(words);
    }

    SortOptions sort(Type type, bool indices) {
        return {.type = terms.take_type().value_or(type),
                .payload_words = payload_words(),
                .algorithm = terms.take_algorithm(),
                .layout = or_segments(lines()),
                .indices = indices};
    }

    std::optional<verify::AnyOptions> options() {
        constexpr Kind exclusive = Kind::exclusive;
        if (terms.take("scan")) {
            return scan({.kind = exclusive});
        }
        if (terms.take("tensor")) {
            return scan({.type = Type::f32});
        }
        if (terms.take("record")) {
            const bool own = terms.take("own");
            row.measure = own ? Measure::own_recording : Measure::full_recording;
            return own || terms.take("full") ? std::optional(ScanOptions{.kind = exclusive})
                                             : std::nullopt;
        }
        if (terms.take("reduce")) {
            return reduce(Type::u32, Op::add);
        }
        if (terms.take("argmax")) {
            row.call.without_output = true;
            return reduce(Type::f32, Op::argmax);
        }
        if (terms.take("compact")) {
            return compact();
        }
        if (terms.take("histogram")) {
            return histogram();
        }
        if (terms.take("sort")) {
            return sort(Type::u32, false);
        }
        if (terms.take("argsort")) {
            return sort(Type::f32, true);
        }
        if (terms.take("runs") && cuts("length", Cuts::Spread::even)) {
            return KeyRunsOptions{.algorithm = terms.take_algorithm()};
        }
        row.call.k = terms.take_number("top").value_or(0);
        if (row.call.k == 0) {
            return std::nullopt;
        }
        lines();
        return TopKOptions{.type = terms.take_type().value_or(Type::f32),
                           .payload_words = payload_words(),
                           .descending = true,
                           .indices = true};
    }
};

/// Its integers are too large to be summed exactly as floats.
bool turns_integers_into_floats(const verify::Elements& elements) {
    return !verify::format_of(elements.input_type).is_float() &&
           verify::format_of(elements.output_type).is_float();
}

/// From the shape, or else from the size, which a row with a shape may leave out.
void set_count(Row& row, std::optional<std::uint64_t> words, std::uint64_t element_bytes) {
    verify::Case& call = row.call;
    call.count = call.shape.empty() ? 0 : verify::count_of(call.shape);
    row.words = words.value_or(words_around(call.count * element_bytes));
    if (call.shape.empty()) {
        const std::uint64_t bytes = row.words * word_bytes;
        call.count = (bytes - std::min<std::uint64_t>(bytes, call.offsets.output)) / element_bytes;
    }
    if (verify::has_gpu_count(row.options)) {
        call.gpu_count = static_cast<std::uint32_t>(call.count / 1024);
    }
}

bool fits_its_shape(const Row& row, std::uint64_t pitch, std::uint64_t element_bytes) {
    const verify::Case& call = row.call;
    if (call.shape.empty()) {
        return call.k <= call.count;
    }
    return row.words == words_around(call.count * element_bytes) &&
           call.axis < std::ssize(call.shape) && call.k <= call.shape.back() &&
           (pitch == 0 || pitch >= call.shape.back());
}

/// The benchmark's data and digests number their words in 32 bits.
bool has_a_workable_size(const Row& row, std::uint64_t pitch, const verify::Elements& elements) {
    const verify::Case& call = row.call;
    const std::uint64_t places = pitch == 0 ? call.count : call.count / call.shape.back() * pitch;
    return row.words <= most_words && row.live_count() != 0 &&
           elements.output.bytes() >= elements.input.bytes() &&
           places <= 4 * most_elements / elements.output.bytes();
}

/// Adds the strides, the resets and the segments.
void complete_call(Row& row, std::uint64_t pitch, const verify::Elements& elements) {
    verify::Case& call = row.call;
    const auto strides_of = [&](verify::Storage storage) {
        return pitch == 0
                   ? verify::ByteStrides()
                   : verify::pitched_strides(call.shape, storage.bytes(), pitch * storage.bytes());
    };
    call.input_strides = strides_of(elements.input);
    if (std::holds_alternative<ScanOptions>(row.options)) {
        call.output_strides = strides_of(elements.output);
    }
    if (verify::layout_of(row.options) == Layout::reset_list) {
        call.resets = {call.count / 3, call.count / 3 * 2};
    }
    if (verify::layout_of(row.options) == Layout::segments) {
        call.segments = row.cuts.offsets(call.count);
    }
}

}  // namespace

Result<Row> find_row(std::string_view name) {
    if (workgroup::has_row(name)) {
        return workgroup::find_row(name);
    }
    if (culling::has_row(name)) {
        return culling::find_row(name);
    }
    const std::size_t slash = name.find('/');
    Row row = {std::string(name.substr(0, slash)), {}};
    Reader reader = {Terms(row.family), row};
    row.subgroups = !reader.terms.take("no-subgroups");
    const std::optional<verify::AnyOptions> options = reader.options();
    if (!options || !reader.terms.empty()) {
        return internal::invalid(name, "the benchmark has no such row");
    }
    row.options = *options;
    const verify::Elements elements = verify::elements_of(row.options);
    if (turns_integers_into_floats(elements)) {
        return internal::invalid(name, "the benchmark has no such row: its integers stay integers");
    }
    std::optional<std::uint64_t> words;
    if (slash != std::string_view::npos) {
        words = parse_number(name.substr(slash + 1)).value_or(0);
    }
    set_count(row, words, elements.input.bytes());
    if (!fits_its_shape(row, reader.pitch, elements.input.bytes()) ||
        !has_a_workable_size(row, reader.pitch, elements)) {
        return internal::invalid(name, "the benchmark has no such row: it needs a shape or a size ",
                                 "of up to 2^28 words, which its axis, pitch and k suit");
    }
    complete_call(row, reader.pitch, elements);
    return row;
}

}  // namespace upsweep::bench
