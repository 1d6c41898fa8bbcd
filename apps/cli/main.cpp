#include <iostream>

#include "arguments.hpp"
#include "failure.hpp"
#include "system/file.hpp"
#include "system/system.hpp"

namespace upsweep::cli {
namespace {

void run(const HelpRequest& request) {
    std::cout << request.text;
}

/// These commands have no arguments but their flags.
void require_of_flags(const Result<void>& status) {
    if (!status && status.error().code == ErrorCode::invalid_argument) {
        throw UsageError("{}", status.error().message);
    }
    require(status);
}

void run(const verify::ParityOptions& options) {
    require_of_flags(verify::run_parity(options, std::cout, std::cerr));
}

void run(const bench::Options& options) {
    require_of_flags(bench::run(options, std::cout, std::cerr));
}

void run(const tune::Options& options) {
    require_of_flags(tune::run(options, std::cout, std::cerr));
}

void run_command(const std::vector<std::string>& arguments) {
    std::visit([](const auto& request) { run(request); }, parse_arguments(arguments));
    flush_standard_output();
}

}  // namespace
}  // namespace upsweep::cli

int main(int count, char** arguments) {
    using namespace upsweep::cli;
    return exit_code_of("upsweep", [&] { run_command(system::start(count, arguments)); });
}
