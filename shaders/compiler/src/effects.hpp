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
    /// 0 if the module has none.
    [[nodiscard]] int barrier_line() const { return barrier_line_; }

private:
    struct Function {
        std::vector<Access> accesses;
        std::set<std::uint32_t> callees;
    };

    std::map<std::uint32_t, Function> functions_;
    std::vector<std::uint32_t> globals_;
    int barrier_line_ = 0;
};

}  // namespace upsweep::compiler
