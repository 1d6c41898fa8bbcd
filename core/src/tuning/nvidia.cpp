#include <string_view>

#include "tuning/rows.hpp"
#include "tuning/rules.hpp"
#include "tuning/unknown.hpp"

namespace upsweep::internal {
namespace {

constexpr Method held = Method::held;
constexpr Method shuffled = Method::shuffled;

/// `Method::shuffled` with subgroups, else `held`.
constexpr TileShapes shapes(Threads threads, Vectors vectors, VectorLength length) {
    return {{threads, vectors, length, shuffled}, {threads, vectors, length, held}};
}

constexpr TileShapes raked(Threads threads, Vectors vectors, VectorLength length) {
    return no_subgroups({threads, vectors, length, held});
}

constexpr Polling usual_polling = {Window{32}, MaxPolls{8}};

constexpr ElementTuning elements(TileShapes general, TileShapes single_pass) {
    ElementTuning row;
    row.flat = row.segmented = {general, single_pass, usual_polling};
    return row;
}

/// Its tiles are small enough for a Tegra X1's registers.
constexpr Tuning small_row() {
    Tuning row = base_row();
    row.family = "NVIDIA, small";
    row.evidence = Evidence::untried;
    row.for_invocations = 1024;
    row.for_shared_bytes = 48 << 10;
    row.single_pass_use = SinglePassUse::always;
    row.reason = "NVIDIA runs workgroups side by side, so a look-back is short";
    row.tickets = false;
    row.aligns_tiles = true;
    row.fan_in = 4;
    row.max_partitions = 1024;
    row.max_looping_workgroups = 528;
    row.max_reduction_workgroups = 512;
    row.walked_lines = 65536;
    row.ample_line_sets = 64;
    row.exact_halves = true;
    row.ample_line_workgroups = 1024;
    row.max_line_workgroups = 65535;

    row.one_word = elements(shapes(Threads{256}, Vectors{4}, VectorLength{4}),
                            shapes(Threads{256}, Vectors{8}, VectorLength{4}));
    row.one_word.strided = {raked(Threads{256}, Vectors{4}, VectorLength{4}),
                            raked(Threads{256}, Vectors{8}, VectorLength{4}),
                            {Window{64}, MaxPolls{8}}};
    row.one_word.one_workgroup = {Threads{512}, Vectors{2}, VectorLength{4}, Method::reloaded};
    row.one_word.column_walk = {Threads{128}, Vectors{16}, VectorLength{1}, held};
    row.one_word.reduction = {Threads{256}, Vectors{8}, VectorLength{4}, held};
    row.one_word.row_reduction = {Threads{256}, Vectors{4}, VectorLength{4}, held};
    row.one_word.column_reduction = {Threads{256}, Vectors{16}, VectorLength{1}, held};

    row.two_words = elements(shapes(Threads{256}, Vectors{4}, VectorLength{2}),
                             shapes(Threads{256}, Vectors{8}, VectorLength{2}));
    row.two_words.strided = {raked(Threads{256}, Vectors{2}, VectorLength{4}),
                             raked(Threads{256}, Vectors{4}, VectorLength{4}), usual_polling};
    row.two_words.one_workgroup = {Threads{512}, Vectors{4}, VectorLength{1}, Method::reloaded};
    row.two_words.column_walk = {Threads{128}, Vectors{8}, VectorLength{1}, held};
    row.two_words.reduction = {Threads{512}, Vectors{4}, VectorLength{2}, held};
    row.two_words.row_reduction = {Threads{256}, Vectors{4}, VectorLength{2}, held};
    row.two_words.column_reduction = {Threads{256}, Vectors{8}, VectorLength{1}, held};

    row.four_words = elements(shapes(Threads{256}, Vectors{4}, VectorLength{2}),
                              shapes(Threads{256}, Vectors{4}, VectorLength{2}));
    row.four_words.strided = {raked(Threads{256}, Vectors{4}, VectorLength{1}),
                              raked(Threads{128}, Vectors{8}, VectorLength{1}), usual_polling};
    row.four_words.one_workgroup = {Threads{256}, Vectors{4}, VectorLength{1}, Method::reloaded};
    row.four_words.column_walk = {Threads{128}, Vectors{4}, VectorLength{1}, held};
    row.four_words.reduction = {Threads{512}, Vectors{4}, VectorLength{1}, held};
    row.four_words.row_reduction = {Threads{256}, Vectors{4}, VectorLength{1}, held};
    row.four_words.column_reduction = {Threads{256}, Vectors{4}, VectorLength{1}, held};

    row.six_words = elements(shapes(Threads{256}, Vectors{2}, VectorLength{2}),
                             shapes(Threads{256}, Vectors{2}, VectorLength{2}));
    row.six_words.strided = {raked(Threads{256}, Vectors{1}, VectorLength{2}),
                             raked(Threads{256}, Vectors{2}, VectorLength{2}), usual_polling};
    row.six_words.one_workgroup = {Threads{256}, Vectors{4}, VectorLength{1}, Method::reloaded};
    row.six_words.column_walk = {Threads{128}, Vectors{4}, VectorLength{1}, held};
    row.six_words.reduction = {Threads{256}, Vectors{2}, VectorLength{2}, held};
    row.six_words.row_reduction = {Threads{256}, Vectors{2}, VectorLength{2}, held};
    row.six_words.column_reduction = {Threads{256}, Vectors{2}, VectorLength{1}, held};

    row.sixteen_words = elements(shapes(Threads{128}, Vectors{2}, VectorLength{1}),
                                 shapes(Threads{128}, Vectors{2}, VectorLength{1}));
    row.sixteen_words.strided = {raked(Threads{128}, Vectors{2}, VectorLength{1}),
                                 raked(Threads{128}, Vectors{2}, VectorLength{1}), usual_polling};
    row.sixteen_words.one_workgroup = {Threads{128}, Vectors{2}, VectorLength{1}, Method::reloaded};
    row.sixteen_words.column_walk = {Threads{128}, Vectors{2}, VectorLength{1}, held};
    row.sixteen_words.reduction = {Threads{128}, Vectors{2}, VectorLength{1}, held};
    row.sixteen_words.row_reduction = {Threads{128}, Vectors{2}, VectorLength{1}, held};
    row.sixteen_words.column_reduction = {Threads{128}, Vectors{1}, VectorLength{1}, held};

    row.reproducible_method = held;
    row.reproducible_polling = {Window{128}, MaxPolls{8}};
    row.monotone_general = {Threads{256}, Vectors{4}, VectorLength{4}, held};
    row.compaction = {{{Threads{256}, Vectors{16}, VectorLength{1}, held},
                       {Threads{256}, Vectors{4}, VectorLength{4}, held}},
                      {{Threads{256}, Vectors{32}, VectorLength{1}, held},
                       {Threads{512}, Vectors{4}, VectorLength{4}, held}},
                      usual_polling};
    row.one_workgroup_compaction = {Threads{512}, Vectors{2}, VectorLength{4}, Method::reloaded};
    row.costly_compaction = {Threads{256}, Vectors{16}, VectorLength{1}, held};
    row.histogram = {Threads{1024}, Vectors{3}, VectorLength{4}, held};
    row.histogram_words = 8192;
    row.histogram_workgroups = 32;
    row.ordered_atomics = true;
    row.full_tile_code = true;
    row.sort_keys = row.sort_pairs = {either({Threads{256}, Vectors{16}, VectorLength{1}, held}),
                                      {Window{2}, MaxPolls{64}}};
    row.sort_wide = {either({Threads{256}, Vectors{12}, VectorLength{1}, held}),
                     row.sort_pairs.polling};
    row.sort_count = {Threads{512}, Vectors{8}, VectorLength{1}, held};
    row.sort_merge = {Threads{256}, Vectors{9}, VectorLength{1}, held};
    row.merge_beside_radix = {Threads{256}, Vectors{5}, VectorLength{1}, held};
    row.sort_block_radix = {Threads{512}, Vectors{10}, VectorLength{1}, held};
    row.top_k_select = {Threads{256}, Vectors{32}, VectorLength{1}, held};
    return row;
}

/// The GL compiler gives a kernel 64 registers unless shared memory limits its occupancy, and
/// spills larger tiles.
constexpr Tuning gl_row() {
    Tuning row = small_row();
    row.family = "NVIDIA, GL";
    row.ample_line_sets = 200;
    row.most_keys_for_runs = 20;
    row.six_words.flat.single_pass.with_subgroups =
        row.six_words.segmented.single_pass.with_subgroups = {Threads{128}, Vectors{3},
                                                              VectorLength{2}, shuffled};
    row.two_words.flat.single_pass.with_subgroups = {Threads{256}, Vectors{3}, VectorLength{4},
                                                     shuffled};
    row.one_word.strided.single_pass = raked(Threads{256}, Vectors{12}, VectorLength{4});
    row.one_word.flat.single_pass = {{Threads{256}, Vectors{12}, VectorLength{4}, shuffled},
                                     {Threads{256}, Vectors{16}, VectorLength{4}, held}};
    row.one_word.flat.polling = {Window{32}, MaxPolls{16}};
    row.custom_single_pass = shapes(Threads{256}, Vectors{6}, VectorLength{4});
    row.one_word.segmented.single_pass.with_subgroups.vectors = 6;
    row.two_words.segmented.single_pass.with_subgroups.vectors = 4;
    row.four_words.segmented.single_pass.with_subgroups = {Threads{128}, Vectors{2},
                                                           VectorLength{2}, shuffled};
    row.sort_keys.scatter =
        row.sort_pairs.scatter = {{Threads{512}, Vectors{20}, VectorLength{1}, held},
                                  {Threads{256}, Vectors{32}, VectorLength{1}, held}};
    row.sort_wide.small_scatter = row.sort_wide.scatter;
    row.sort_wide.scatter.with_subgroups.vectors = 16;
    row.sort_keys.lasting_workgroups = row.sort_pairs.lasting_workgroups = 1;
    return row;
}

constexpr Tuning vulkan_row() {
    Tuning row = small_row();
    row.family = "NVIDIA";
    row.ample_line_sets = 200;
    row.one_word.flat = {shapes(Threads{256}, Vectors{8}, VectorLength{4}),
                         {{Threads{256}, Vectors{21}, VectorLength{4}, shuffled},
                          {Threads{128}, Vectors{20}, VectorLength{4}, held}},
                         {Window{32}, MaxPolls{10}},
                         {},
                         shapes(Threads{128}, Vectors{4}, VectorLength{4})};
    row.custom_single_pass = row.one_word.flat.single_pass;
    row.custom_single_pass.with_subgroups.vectors = 16;
    row.one_word.segmented.polling = row.two_words.segmented.polling = {Window{32}, MaxPolls{16}};
    row.one_word.segmented.stateless = shapes(Threads{128}, Vectors{5}, VectorLength{4});
    row.one_word.strided.single_pass = raked(Threads{256}, Vectors{12}, VectorLength{4});
    row.one_word.strided.polling = {Window{64}, MaxPolls{24}};
    row.one_word.column_walk = {Threads{256}, Vectors{4}, VectorLength{1}, held};
    row.two_words.segmented.single_pass = shapes(Threads{128}, Vectors{8}, VectorLength{4});
    row.four_words.segmented.single_pass.with_subgroups = {Threads{128}, Vectors{6},
                                                           VectorLength{2}, shuffled};
    row.six_words.segmented.single_pass.with_subgroups = {Threads{128}, Vectors{4}, VectorLength{2},
                                                          shuffled};
    row.narrow = {shapes(Threads{128}, Vectors{12}, VectorLength{16}),
                  shapes(Threads{128}, Vectors{16}, VectorLength{8}),
                  shapes(Threads{128}, Vectors{32}, VectorLength{4})};
    row.two_words.flat.single_pass = {{Threads{256}, Vectors{12}, VectorLength{2}, shuffled},
                                      {Threads{128}, Vectors{12}, VectorLength{4}, held}};
    row.two_words.flat.polling = {Window{24}, MaxPolls{16}};
    row.four_words.flat.single_pass = shapes(Threads{128}, Vectors{8}, VectorLength{2});
    row.four_words.flat.polling = {Window{32}, MaxPolls{16}};
    row.six_words.strided.general = raked(Threads{128}, Vectors{2}, VectorLength{2});
    row.six_words.flat.polling = {Window{16}, MaxPolls{16}};
    row.six_words.flat.single_pass = shapes(Threads{128}, Vectors{5}, VectorLength{2});
    row.six_words.flat.stateless =
        either({Threads{256}, Vectors{4}, VectorLength{2}, Method::reloaded});
    row.compaction.single_pass.with_subgroups.threads = 128;
    row.compaction.large_stateless = {{Threads{512}, Vectors{32}, VectorLength{1}, held},
                                      row.compaction.general.without_subgroups};
    row.sort_keys.lasting_workgroups = row.sort_pairs.lasting_workgroups =
        row.sort_wide.lasting_workgroups = 1;
    row.sort_wide.polling = {Window{3}, MaxPolls{64}};
    row.sort_keys.scatter =
        row.sort_pairs.scatter = {{Threads{512}, Vectors{22}, VectorLength{1}, held},
                                  {Threads{256}, Vectors{32}, VectorLength{1}, held}};
    row.large_block_radix = {Threads{1024}, Vectors{10}, VectorLength{1}, held};
    row.sort_keys.small_scatter = either({Threads{512}, Vectors{16}, VectorLength{1}, held});
    row.sort_pairs.small_scatter = either({Threads{512}, Vectors{8}, VectorLength{1}, held});
    row.sort_wide.scatter = {{Threads{512}, Vectors{20}, VectorLength{1}, held},
                             {Threads{256}, Vectors{32}, VectorLength{1}, held}};
    return row;
}

constexpr Tuning on_hopper(Tuning row, const char* family) {
    row.family = family;
    row.evidence = Evidence::timed;
    // The H100 for PCIe has this many, and its siblings more.
    row.fewest_multiprocessors = 114;
    row.ample_line_sets = 384;
    return row;
}

constexpr Tuning hopper_row() {
    Tuning row = on_hopper(vulkan_row(), "NVIDIA Hopper");
    row.walked_lines = 250000;
    return row;
}

constexpr Tuning small_gpu = small_row();
constexpr Tuning on_vulkan = vulkan_row();
constexpr Tuning on_gl = gl_row();
constexpr Tuning hopper = hopper_row();
constexpr Tuning hopper_gl = on_hopper(on_gl, "NVIDIA Hopper, GL");
static_assert(rules::flaw_of(small_gpu) == nullptr);
static_assert(rules::flaw_of(on_vulkan) == nullptr);
static_assert(rules::flaw_of(on_gl) == nullptr);
static_assert(rules::flaw_of(hopper) == nullptr);
static_assert(rules::flaw_of(hopper_gl) == nullptr);

}  // namespace

const Tuning& nvidia_tuning(const DeviceProfile& device) {
    const auto is = [&device](std::string_view model) {
        return device.capabilities.name.find(model) != std::string::npos;
    };
    const bool is_vulkan = device.capabilities.api == Api::vulkan;
    if (is("H100") || is("H200")) {
        return is_vulkan ? hopper : hopper_gl;
    }
    // Tegras before the Orin have no more, and nor do the Keplers with 63 registers for a thread.
    constexpr std::uint32_t few_multiprocessors = 8;
    if (device.multiprocessors <= few_multiprocessors) {
        return small_gpu;
    }
    return is_vulkan ? on_vulkan : on_gl;
}

}  // namespace upsweep::internal
