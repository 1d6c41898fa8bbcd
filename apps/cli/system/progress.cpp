#include "system/progress.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <iostream>

#include "system/system.hpp"

namespace upsweep::cli {

Progress::Progress(std::string task, Unit unit, std::optional<std::uint64_t> total)
    : task_(std::move(task)),
      unit_(unit),
      total_(total),
      due_(system::is_terminal(stderr) ? Clock::now() : Clock::time_point::max()) {}

Progress::~Progress() {
    if (width_ != 0) {
        std::cerr << '\r' << std::setw(static_cast<int>(width_)) << "" << '\r';
    }
}

void Progress::show(std::uint64_t done) {
    if (Clock::now() < due_) {
        return;
    }
    due_ = Clock::now() + std::chrono::milliseconds(100);
    const int shift = unit_ == Unit::bytes ? 20 : 0;
    const std::string line = fmt::format("{}: {}{} {}", task_, done >> shift,
                                         total_ ? fmt::format(" of {}", *total_ >> shift) : "",
                                         unit_ == Unit::bytes ? "MiB" : "frames");
    width_ = line.size();
    std::cerr << '\r' + line;
}

}  // namespace upsweep::cli
