#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "fake_device.hpp"
#include "verify/arguments.hpp"
#include "verify/subject.hpp"

namespace upsweep::test {

using verify::AnyOperation;
using verify::AnyOptions;
using verify::create_operation;
using verify::takes_one_workgroup;
using verify::with_algorithm;

/// A case whose ranges are made up, and hold no data.
struct Call : verify::Case {
    /// Stands for the case's offsets, which could not be as many.
    std::uint64_t segment_count = 0;
    /// An initial value, or a comparison's operand, with the type that a host would give it.
    Value value = {};
    /// For a custom file.
    Value constants = {};
    /// By the names of the arguments.
    std::map<std::string, Range> ranges = {};
    /// What each range's offset must be a multiple of.
    std::map<std::string, std::uint32_t> unit_bytes = {};

    [[nodiscard]] Range range(const std::string& name) const;
    /// Gives the argument a buffer of its own. If empty, it stays null.
    void add(const std::string& name, std::uint64_t bytes, std::uint32_t alignment = 4);
};

bool is_written(const std::string& argument);
std::string to_string(const Call& call);

struct Recorded {
    Result<void> status;
    Notes notes;
    std::uint64_t allocations = 0;
};

/// An operation on a fake device of its own.
class Planned {
public:
    /// A refusal throws.
    Planned(const internal::DeviceProfile& profile, const AnyOptions& options);

    [[nodiscard]] const FakeDevice& device() const { return device_; }
    [[nodiscard]] const Capabilities& limits() const { return device_.device().capabilities(); }
    [[nodiscard]] const AnyOptions& options() const { return options_; }
    [[nodiscard]] std::uint64_t max_count() const;
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;

    /// Adds all that the options need, in ranges of just the sizes needed. With `carries`, also an
    /// initial value on the GPU and a total, where the operation has them.
    [[nodiscard]] Call with_ranges(Call dimensions, bool carries) const;
    /// One line, or a few segments. `full_call` has the carries.
    [[nodiscard]] Call call(std::uint64_t count) const;
    [[nodiscard]] Call full_call(std::uint64_t count) const;

    /// Expects `check` to agree, and a refusal to leave no trace in the encoder.
    [[nodiscard]] Recorded record(const Call& call) const;

private:
    FakeDevice device_;
    AnyOptions options_;
    AnyOperation operation_;
};

/// Every layout and feature of every operation, at narrow and wide elements.
std::vector<AnyOptions> option_table();

}  // namespace upsweep::test
