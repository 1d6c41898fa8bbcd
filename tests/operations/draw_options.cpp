#include "draw_options.hpp"

#include <algorithm>

#include "covering.hpp"
#include "custom_floats.hpp"
#include "custom_io.hpp"
#include "custom_maps.hpp"
#include "custom_pairs.hpp"
#include "loaded_words.hpp"
#include "operators.hpp"
#include "stored_words.hpp"
#include "upsweep/internal/backend.hpp"
#include "verify/stand_in_device.hpp"

namespace upsweep::test {
namespace {

internal::DeviceProfile profile_with_every_feature() {
    internal::DeviceProfile profile;
    profile.capabilities = {.name = "any",
                            .max_invocations = 1024,
                            .max_shared_bytes = 48 << 10,
                            .max_storage_buffers = max_bindings,
                            .max_workgroups = 65535,
                            .max_binding_bytes = UINT32_MAX,
                            .offset_alignment = 16,
                            .f64 = true,
                            .single_pass = true};
    return profile;
}

bool is_accepted(const verify::AnyOptions& options) {
    static const auto device = internal::Access::wrap<Device>(
        std::make_unique<verify::StandInDevice>(profile_with_every_feature()));
    return static_cast<bool>(verify::create_operation(device, options));
}

/// Hands out a row's choices in turn, and notes how many each factor has.
class Chooser {
public:
    /// Without `random`, the first member of a class stands for it.
    Chooser(Levels row, verify::Random* random) : row_(std::move(row)), random_(random) {}

    template <typename T>
    T factor(std::initializer_list<T> choices) {
        row_.resize(std::max(row_.size(), sizes_.size() + 1));
        sizes_.push_back(static_cast<std::uint8_t>(choices.size()));
        return std::data(choices)[row_[sizes_.size() - 1]];
    }
    bool flag() { return factor({false, true}); }

    template <typename T>
    T member(const std::vector<T>& members) {
        return members.at(random_ != nullptr ? random_->below(members.size()) : 0);
    }

    [[nodiscard]] const Levels& sizes() const { return sizes_; }

private:
    Levels row_;
    Levels sizes_;
    verify::Random* random_;
};

enum class Class {
    integer,
    f32,
    long_integer,
    f64,
    vector,
    narrow_integer,
    narrow_float,
    flag,
    affine2d,
    custom,
};

Class choose_class(Chooser& choose) {
    using enum Class;
    return choose.factor({integer, f32, long_integer, f64, vector, narrow_integer, narrow_float,
                          flag, affine2d, custom});
}

/// A class's types, and those that are wider than its first.
struct Types {
    std::vector<Type> own;
    std::vector<Type> wider = {Type::u64};
};

Types types_of(Class type_class) {
    using enum Type;
    switch (type_class) {
        case Class::integer:
            return {{u32, i32}, {u64, i64}};
        case Class::f32:
        case Class::affine2d:
            return {{f32}, {f64}};
        case Class::long_integer:
            return {{u64, i64}, {uvec4}};
        case Class::f64:
            return {{f64}, {vec4}};
        case Class::vector:
            return {{uvec4, ivec4, vec4}};
        case Class::narrow_integer:
            return {{u8, i8, u16, i16}, {u32, i32, u16, i16, u64, i64, f32, f16, bf16}};
        case Class::narrow_float:
            return {{f16, bf16}, {f32}};
        case Class::flag:
            return {{flag}, {u8, i8, u64, u16, i16, u32, i32, i64, f32, f16, bf16}};
        case Class::custom:
            break;
    }
    return {{u32}};
}

/// Those two classes are operators, so they get a type that no other operation takes.
Type choose_type(Chooser& choose) {
    const Class type_class = choose_class(choose);
    return type_class >= Class::affine2d ? Type::vec4 : choose.member(types_of(type_class).own);
}

enum class Output { unsaid, same, wider };

template <typename Options>
const verify::Operator* choose_operator(Chooser& choose, Options& options,
                                        std::initializer_list<Op> ops) {
    const Class type_class = choose_class(choose);
    const Types types = types_of(type_class);
    options.type = choose.member(types.own);
    options.op = choose.factor(ops);
    const Output output = choose.factor({Output::unsaid, Output::same, Output::wider});
    if (output != Output::unsaid) {
        options.output_type = output == Output::same ? options.type : choose.member(types.wider);
    }
    if (type_class == Class::affine2d) {
        // With any other operator, it makes options that are refused.
        options.type = options.op == Op::add ? Type::f32 : Type::vec4;
        options.op = Op::affine2d;
    }
    if (type_class != Class::custom) {
        return nullptr;
    }
    const Example* example =
        choose.member(std::vector{&integer_maps(), &bracket_counts(), &matrices(), &tags()});
    options.custom = example->gpu;
    return &example->cpu;
}

Layout choose_layout(Chooser& choose) {
    using enum Layout;
    return choose.factor({flat, head_flags, reset_list, tensor_axis, segments});
}

Algorithm choose_algorithm(Chooser& choose) {
    using enum Algorithm;
    return choose.factor({automatic, single_pass, multi_pass, one_workgroup});
}

std::uint32_t choose_words(Chooser& choose) {
    const std::uint32_t words = choose.factor({0U, 1U, 2U});
    return words < 2 ? words : choose.member<std::uint32_t>({2, 3, 4, 5, 7, 8, 13, 16});
}

DrawnOptions choose_scan(Chooser& choose) {
    ScanOptions options;
    const auto* custom = choose_operator(choose, options, {Op::add, Op::mul, Op::min, Op::max});
    options.layout = choose_layout(choose);
    options.algorithm = choose_algorithm(choose);
    options.kind = choose.factor({Kind::inclusive, Kind::exclusive});
    for (bool* flag :
         {&options.reverse, &options.in_place, &options.gpu_count, &options.strided,
          &options.byte_flags, &options.line_carries, &options.reproducible, &options.monotone}) {
        *flag = choose.flag();
    }
    return {options, custom};
}

DrawnOptions choose_reduction(Chooser& choose) {
    ReduceOptions options;
    const auto* custom = choose_operator(
        choose, options, {Op::add, Op::mul, Op::min, Op::max, Op::argmin, Op::argmax});
    options.layout = choose_layout(choose);
    options.gpu_count = choose.flag();
    options.strided = choose.flag();
    return {options, custom};
}

DrawnOptions choose_compaction(Chooser& choose) {
    using enum Keep;
    return {CompactOptions{.type = choose_type(choose),
                           .keep = choose.factor({flagged, equal, not_equal, less, greater_equal,
                                                  greater, less_equal}),
                           .element_words = choose_words(choose),
                           .gpu_count = choose.flag(),
                           .algorithm = choose_algorithm(choose),
                           .byte_flags = choose.flag(),
                           .indices = choose.flag(),
                           .written_count = choose.member(std::vector{0, 1}) != 0,
                           .custom = choose.factor<const CustomOperator*>(
                               {nullptr, &custom_io(), &loaded_words(), &stored_words()})}};
}

/// Only those options that go with the host's loads and stores, which keeps the rows few.
template <typename Options>
const verify::Operator* choose_custom_file(Chooser& choose, Options& options,
                                           std::initializer_list<Op> ops) {
    using enum Type;
    struct File {
        const CustomOperator* custom;
        std::vector<Type> types;
    };
    const File file = choose.factor<File>({{&custom_io(), {u32}},
                                           {&loaded_words(), {u32}},
                                           {&stored_words(), {u32, u8, u16, flag}},
                                           {&custom_floats(), {f32}},
                                           {&custom_pairs(), {u64, i64}},
                                           {&custom_maps(), {u32}}});
    options.custom = file.custom;
    options.type = choose.member(file.types);
    if (verify::format_of(options.type).is_narrow()) {
        options.output_type = u32;
    }
    options.op = choose.factor(ops);
    options.gpu_count = choose.flag();
    return file.custom->has_operator ? &integer_maps().cpu : nullptr;
}

DrawnOptions choose_custom_scan(Chooser& choose) {
    ScanOptions options;
    const auto* custom = choose_custom_file(choose, options, {Op::add, Op::max});
    options.algorithm = choose_algorithm(choose);
    options.kind = choose.member(std::vector{Kind::inclusive, Kind::exclusive});
    for (bool* flag : {&options.reverse, &options.reproducible, &options.monotone}) {
        *flag = choose.flag();
    }
    return {options, custom};
}

DrawnOptions choose_custom_reduction(Chooser& choose) {
    ReduceOptions options;
    const auto* custom = choose_custom_file(choose, options, {Op::add, Op::min, Op::argmax});
    return {options, custom};
}

DrawnOptions choose_histogram(Chooser& choose) {
    const auto bins = choose.factor<std::vector<std::uint32_t>>(
        {{1, 2, 7, 255, 256, 257}, {1000, 4080, 4081, 8192}, {12'273, 65'536, 100'003}});
    return {HistogramOptions{.bins = choose.member(bins),
                             .type = choose_type(choose),
                             .custom = choose.flag() ? &custom_io() : nullptr,
                             .gpu_count = choose.flag(),
                             .offsets = choose.member(std::vector{0, 1}) != 0}};
}

DrawnOptions choose_sort(Chooser& choose) {
    return {SortOptions{.type = choose_type(choose),
                        .payload_words = choose_words(choose),
                        .descending = choose.flag(),
                        .gpu_count = choose.flag(),
                        .algorithm = choose_algorithm(choose),
                        .layout = choose_layout(choose),
                        .indices = choose.flag()}};
}

DrawnOptions choose_top_k(Chooser& choose) {
    return {TopKOptions{.type = choose_type(choose),
                        .payload_words = choose_words(choose),
                        .descending = choose.flag(),
                        .indices = choose.flag()}};
}

DrawnOptions choose_runs(Chooser& choose) {
    return {KeyRunsOptions{.type = choose_type(choose),
                           .gpu_count = choose.flag(),
                           .algorithm = choose_algorithm(choose)}};
}

using Choose = DrawnOptions (*)(Chooser&);

/// Counts up, and gives false after the last row.
bool advance(Levels& row, const Levels& sizes) {
    for (std::size_t factor = 0; factor < row.size(); ++factor) {
        if (++row[factor] < sizes[factor]) {
            return true;
        }
        row[factor] = 0;
    }
    return false;
}

std::vector<Levels> accepted_rows(Choose choose) {
    Chooser counter({}, nullptr);
    choose(counter);
    std::vector<Levels> rows;
    Levels row(counter.sizes().size());
    do {
        Chooser chooser(row, nullptr);
        if (is_accepted(choose(chooser).options)) {
            rows.push_back(row);
        }
    } while (advance(row, counter.sizes()));
    return rows;
}

/// Not every type of a class goes with every wider one.
DrawnOptions draw_members(Choose choose, const Levels& row, verify::Random& random) {
    while (true) {
        Chooser chooser(row, &random);
        if (DrawnOptions drawn = choose(chooser); is_accepted(drawn.options)) {
            return drawn;
        }
    }
}

}  // namespace

std::vector<DrawnOptions> draw_covering_options(std::uint64_t seed) {
    verify::Random random(seed);
    std::vector<DrawnOptions> all;
    for (const Choose choose :
         {choose_scan, choose_reduction, choose_compaction, choose_sort, choose_top_k, choose_runs,
          choose_histogram, choose_custom_scan, choose_custom_reduction}) {
        for (const Levels& row : cover_triples(accepted_rows(choose), random)) {
            all.push_back(draw_members(choose, row, random));
        }
    }
    for (const std::uint32_t items : {1U, 64U, 1000U}) {
        all.push_back({DispatchSizeOptions{items}});
    }
    return all;
}

}  // namespace upsweep::test
