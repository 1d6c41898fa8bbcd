#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace upsweep::cli {

/// One line on standard error that is rewritten, and erased at the end. Only a terminal gets it.
class Progress {
public:
    enum class Unit { bytes, frames };

    Progress(std::string task, Unit unit, std::optional<std::uint64_t> total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void show(std::uint64_t done);

private:
    using Clock = std::chrono::steady_clock;

    std::string task_;
    Unit unit_;
    std::optional<std::uint64_t> total_;
    Clock::time_point due_;
    std::size_t width_ = 0;
};

}  // namespace upsweep::cli
