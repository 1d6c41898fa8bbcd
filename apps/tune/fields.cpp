#include "fields.hpp"

#include <fmt/format.h>

namespace upsweep::tune {
namespace {

using internal::Method;

std::string text_of(Method method) {
    return method == Method::reloaded ? "Method::reloaded"
           : method == Method::held   ? "Method::held"
                                      : "Method::shuffled";
}

std::string text_of(internal::SinglePassUse use) {
    using enum internal::SinglePassUse;
    return use == never            ? "SinglePassUse::never"
           : use == where_measured ? "SinglePassUse::where_measured"
                                   : "SinglePassUse::always";
}

std::string text_of(const internal::TileShape& shape) {
    return shape.empty() ? "{}"
                         : fmt::format("{{Threads{{{}}}, Vectors{{{}}}, VectorLength{{{}}}, {}}}",
                                       shape.threads, shape.vectors, shape.vector_length,
                                       text_of(shape.method));
}

std::string text_of(const internal::Polling& polling) {
    return fmt::format("{{Window{{{}}}, MaxPolls{{{}}}}}", polling.window, polling.max_polls);
}

std::string text_of(std::unsigned_integral auto value) {
    return fmt::to_string(value);
}

#define ADD_MEMBER(member) add(path + "." #member, parent.member)

struct FieldList {
    std::vector<Field> fields;

    void add(const std::string& path, auto& value) { fields.push_back({path.substr(1), &value}); }

    void add(const std::string& path, internal::TileShapes& parent) {
        ADD_MEMBER(with_subgroups);
        ADD_MEMBER(without_subgroups);
    }

    void add(const std::string& path, internal::TileTuning& parent) {
        ADD_MEMBER(general);
        ADD_MEMBER(single_pass);
        ADD_MEMBER(polling);
        ADD_MEMBER(stateless);
        ADD_MEMBER(few_in_place);
        ADD_MEMBER(large_stateless);
    }

    void add(const std::string& path, internal::NarrowTuning& parent) {
        ADD_MEMBER(to_bytes);
        ADD_MEMBER(to_halves);
        ADD_MEMBER(to_words);
    }

    void add(const std::string& path, internal::ElementTuning& parent) {
        ADD_MEMBER(flat);
        ADD_MEMBER(segmented);
        ADD_MEMBER(strided);
        ADD_MEMBER(one_workgroup);
        ADD_MEMBER(column_walk);
        ADD_MEMBER(reduction);
        ADD_MEMBER(row_reduction);
        ADD_MEMBER(column_reduction);
    }

    void add(const std::string& path, internal::SortTuning& parent) {
        ADD_MEMBER(scatter);
        ADD_MEMBER(small_scatter);
        ADD_MEMBER(lasting_workgroups);
        ADD_MEMBER(polling);
    }

    void add(const std::string& path, Tuning& parent) {
        ADD_MEMBER(for_invocations);
        ADD_MEMBER(for_shared_bytes);
        ADD_MEMBER(single_pass_use);
        ADD_MEMBER(tickets);
        ADD_MEMBER(aligns_tiles);
        ADD_MEMBER(fewest_multiprocessors);
        ADD_MEMBER(fan_in);
        ADD_MEMBER(max_partitions);
        ADD_MEMBER(max_looping_workgroups);
        ADD_MEMBER(max_reduction_workgroups);
        ADD_MEMBER(gathered_batches);
        ADD_MEMBER(walked_lines);
        ADD_MEMBER(ample_line_sets);
        ADD_MEMBER(narrowest_band);
        ADD_MEMBER(exact_halves);
        ADD_MEMBER(ample_line_workgroups);
        ADD_MEMBER(max_line_workgroups);
        ADD_MEMBER(one_word);
        ADD_MEMBER(two_words);
        ADD_MEMBER(four_words);
        ADD_MEMBER(six_words);
        ADD_MEMBER(sixteen_words);
        ADD_MEMBER(narrow);
        ADD_MEMBER(custom_single_pass);
        ADD_MEMBER(reproducible_method);
        ADD_MEMBER(reproducible_polling);
        ADD_MEMBER(monotone_general);
        ADD_MEMBER(compaction);
        ADD_MEMBER(one_workgroup_compaction);
        ADD_MEMBER(costly_compaction);
        ADD_MEMBER(most_keys_for_runs);
        ADD_MEMBER(histogram);
        ADD_MEMBER(histogram_words);
        ADD_MEMBER(histogram_workgroups);
        ADD_MEMBER(sort_keys);
        ADD_MEMBER(sort_pairs);
        ADD_MEMBER(sort_wide);
        ADD_MEMBER(sort_count);
        ADD_MEMBER(sort_merge);
        ADD_MEMBER(sort_block_radix);
        ADD_MEMBER(large_block_radix);
        ADD_MEMBER(merge_beside_radix);
        ADD_MEMBER(top_k_select);
        ADD_MEMBER(ordered_atomics);
        ADD_MEMBER(full_tile_code);
    }
};

#undef ADD_MEMBER

}  // namespace

std::string Field::text() const {
    return std::visit([](const auto* value) { return text_of(*value); }, place);
}

std::vector<Field> fields_of(Tuning& row) {
    FieldList list;
    list.add("", row);
    return std::move(list.fields);
}

std::vector<std::string> changes(Tuning from, Tuning to) {
    const std::vector<Field> before = fields_of(from);
    const std::vector<Field> after = fields_of(to);
    std::vector<std::string> statements;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (after[i].text() != before[i].text()) {
            statements.push_back(fmt::format("row.{} = {};", after[i].path, after[i].text()));
        }
    }
    return statements;
}

}  // namespace upsweep::tune
