#include "verify/parity_report.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <map>
#include <nlohmann/json.hpp>
#include <ostream>
#include <set>

namespace upsweep::verify {
namespace {

constexpr const char* legend =
    "Paths: 1 one tile, L stateless, S single pass, M multi-pass, W one workgroup.\n"
    "n/a: the device lacks f64.\n"
    "Integers and reproducible floats match the CPU bit for bit. Other floats are within\n"
    "2 k n e M: k roundings in an operation, n elements, machine epsilon e, and M the same scan\n"
    "of absolute values. Long inputs are such that nothing rounds, and there the bound is 0.\n";

/// How the runs of one case, at equal counts, compare with each other.
const char* agreement(const ParityReport& report, const std::string& case_name) {
    std::map<std::uint64_t, std::size_t> digests;
    std::size_t compared = 0;
    bool same = true;
    bool right = true;
    for (const ParityRun& run : report.runs) {
        if (run.case_name == case_name) {
            const auto [first, inserted] = digests.emplace(run.count, run.digest);
            compared += inserted ? 0 : 1;
            same = same && first->second == run.digest;
            right = right && run.failure.empty();
        }
    }
    if (compared == 0) {
        return "-";
    }
    if (same) {
        return "same bits";
    }
    return right ? "within bound" : "DIFFER";
}

std::string cell(const ParityReport& report, const std::string& case_name,
                 const ParityColumn& column) {
    std::string verdict = column.absence.empty() ? "n/a" : "absent";
    std::set<internal::Path> paths;
    for (const ParityRun& run : report.runs) {
        if (run.case_name == case_name && run.column == column.name) {
            verdict = run.failure.empty() && verdict != "FAIL" ? "ok" : "FAIL";
            if (run.path) {
                paths.insert(*run.path);
            }
        }
    }
    verdict += ' ';
    for (const internal::Path path : paths) {
        verdict += std::string_view("1LSMW").at(static_cast<std::size_t>(path));
    }
    return verdict;
}

}  // namespace

std::string describe(const ParityColumn& column) {
    if (!column.absence.empty()) {
        return column.name + ": absent (" + column.absence + ")";
    }
    return column.name + ": " + column.info.name + ", " + column.info.driver + ", version " +
           column.info.version +
           (column.lanes != 0 ? ", " + std::to_string(column.lanes) + " lanes" : "");
}

void write_table(const ParityReport& report, std::ostream& stream) {
    for (const ParityColumn& column : report.columns) {
        stream << describe(column) << '\n';
    }
    const auto write_row = [&](const std::string& first, const auto& cell_of, const char* last) {
        stream << std::left << std::setw(24) << first;
        for (const ParityColumn& column : report.columns) {
            stream << std::setw(std::max(11, static_cast<int>(column.name.size()) + 2))
                   << cell_of(column);
        }
        stream << last << '\n';
    };
    stream << '\n';
    write_row("seed " + std::to_string(report.seed), std::mem_fn(&ParityColumn::name),
              "each other");
    for (const std::string& name : report.case_names) {
        write_row(
            name, [&](const ParityColumn& column) { return cell(report, name, column); },
            agreement(report, name));
    }
    stream << '\n' << legend;
    for (const ParityRun& run : report.runs) {
        if (!run.failure.empty()) {
            stream << "\nFAIL " << run.case_name << " on " << run.column << ", "
                   << (run.path ? internal::name_of(*run.path) : "any path") << ", " << run.count
                   << " elements: " << run.failure << "\n  " << run.command << '\n';
        }
    }
}

void write_json(const ParityReport& report, std::ostream& stream) {
    using Json = nlohmann::ordered_json;
    Json root = {{"seed", report.seed},
                 {"devices", Json::array()},
                 {"runs", Json::array()},
                 {"agreement", Json::object()}};
    for (const ParityColumn& column : report.columns) {
        root["devices"].push_back(column.absence.empty()
                                      ? Json{{"label", column.name},
                                             {"name", column.info.name},
                                             {"driver", column.info.driver},
                                             {"version", column.info.version},
                                             {"lanes", column.lanes}}
                                      : Json{{"label", column.name}, {"absent", column.absence}});
    }
    for (const ParityRun& run : report.runs) {
        Json& item = root["runs"].emplace_back(
            Json{{"case", run.case_name},
                 {"device", run.column},
                 {"path", run.path ? Json(internal::name_of(*run.path)) : Json()},
                 {"count", run.count},
                 {"ok", run.failure.empty()}});
        if (!run.failure.empty()) {
            item["failure"] = run.failure;
            item["command"] = run.command;
        }
    }
    for (const std::string& name : report.case_names) {
        root["agreement"][name] = agreement(report, name);
    }
    stream << root.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace upsweep::verify
