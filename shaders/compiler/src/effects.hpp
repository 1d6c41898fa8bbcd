#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

namespace upsweep::compiler {

/// One instruction's use of a global variable.
struct Access {
    std::uint32_t variable = 0;
    bool writes = false;
    int line = 0;
};

/// What the functions of a valid module with line numbers do beyond their own variables.
class Effects {
public:
    explicit Effects(const std::vector<std::uint32_t>& spirv);

    /// With those of the functions that it calls.
    [[nodiscard]] std::vector<Access> of(std::uint32_t function) const;
    /// With the specialization constants.
    [[nodiscard]] const std::vector<std::uint32_t>& globals() const { return globals_; }

    /// A line that has each of these, or 0.
    struct Lines {
        int barrier = 0;
        int subgroup_operation = 0;
        int scalar_not_of_32_bits = 0;
    };

    [[nodiscard]] const Lines& lines() const { return lines_; }

private:
    struct Function {
        std::vector<Access> accesses;
        std::set<std::uint32_t> callees;
    };

    std::map<std::uint32_t, Function> functions_;
    std::vector<std::uint32_t> globals_;
    Lines lines_;
};

}  // namespace upsweep::compiler
