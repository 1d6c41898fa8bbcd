#pragma once

#include <optional>

#include "interface/sort.h"
#include "ops/scan/column_walk.hpp"
#include "tile/path_choice.hpp"
#include "tile/staging_kernels.hpp"
#include "upsweep/sort.hpp"

namespace upsweep::internal {

/// A radix sort of 8 bits a pass. sort.cpp has its refusals, and planner.cpp the rest.
///
/// The scratch holds the state, and then a spare copy of the keys and of the payload. Passes
/// alternate between that copy and the output. With only four bindings, the copy takes one.
class SortPlanner {
public:
    static Result<Element> validate(const DeviceProfile& profile, const SortOptions& options);
    SortPlanner(KernelFactory& factory, const Element& key, const SortOptions& options);

    [[nodiscard]] std::uint64_t max_count() const { return capacity_; }
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;
    [[nodiscard]] Explanation explain() const;
    Result<void> check(const SortArguments& arguments) const;
    void plan(CommandSink& sink, const SortArguments& arguments) const;

    const DeviceBackend* device;

private:
    /// Keys and their payload, at one of the places where they lie.
    struct Data {
        Range keys;
        Range payload;
    };

    void make_scatter_kernels(KernelFactory& factory, const Parameters& parameters);
    [[nodiscard]] bool is_single_pass() const { return choice_.path == Path::single_pass; }
    [[nodiscard]] std::uint64_t payload_bytes() const;
    [[nodiscard]] std::uint32_t tile_count(std::uint32_t count) const;
    [[nodiscard]] std::uint32_t first_entry() const;
    [[nodiscard]] std::uint64_t state_words(std::uint32_t count) const;
    [[nodiscard]] Data cut(const Range& keys, const Range& payload, std::uint32_t count) const;
    [[nodiscard]] Data spare_copy(const Range& scratch, std::uint32_t count) const;
    /// Gives the scratch's state and the count, as the later kernels bind them.
    Buffers prepare(CommandSink& sink, const SortArguments& arguments) const;
    void copy(CommandSink& sink, const Data& from, const Data& to, const Range& gpu_count) const;
    void count_digits(CommandSink& sink, const Buffers& buffers,
                      const SortConstants& constants) const;
    void scatter(CommandSink& sink, Buffers buffers, const Data& from, const Data& to,
                 bool to_spare, SortConstants constants) const;

    SortOptions options_;
    Element key_;
    PathChoice choice_;
    std::uint32_t capacity_ = 0;
    std::uint32_t max_count_workgroups_ = 0;
    std::uint32_t max_scatter_workgroups_ = 0;
    KernelPtr count_kernel_;
    /// The same kernel, unless the spare payload must join the spare keys' binding.
    KernelPtr scatter_to_spare_;
    KernelPtr scatter_from_spare_;
    std::optional<Copier> copier_;
    std::optional<Preparer> preparer_;
    std::optional<ColumnWalk> entry_scan_;
};

}  // namespace upsweep::internal
