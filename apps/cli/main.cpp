#include <csignal>
#include <iostream>

#include "arguments.hpp"
#include "failure.hpp"
#include "replace.hpp"

namespace upsweep::cli {
namespace {

void run(const HelpRequest& request) {
    std::cout << request.text;
}

void run(const verify::ParityOptions& options) {
    require(verify::run_parity(options, std::cout, std::cerr));
}

void run(const bench::Options& options) {
    require(bench::run(options, std::cout, std::cerr));
}

void run_command(int count, const char* const* arguments) {
    std::visit([](const auto& request) { run(request); }, parse_arguments(count, arguments));
    flush_standard_output();
}

}  // namespace
}  // namespace upsweep::cli

int main(int count, char** arguments) {
#ifdef SIGXFSZ
    // A file size limit then fails the write, and the half-written file is removed.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    return upsweep::cli::exit_code_of("upsweep",
                                      [&] { upsweep::cli::run_command(count, arguments); });
}
