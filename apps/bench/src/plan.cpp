#include "plan.hpp"

#include <algorithm>
#include <ostream>
#include <regex>
#include <sstream>

#include "disguise.hpp"
#include "report.hpp"
#include "sweep.hpp"
#include "upsweep/internal/errors.hpp"
#include "workgroup_rows.hpp"

namespace upsweep::bench {
namespace {

Result<std::regex> compile_filter(const std::string& filter) {
    try {
        return std::regex(filter);
    } catch (const std::regex_error& error) {
        return internal::invalid("filter", "not a regular expression: ", error.what());
    }
}

Result<std::vector<Row>> named_rows(const std::string& names) {
    std::vector<Row> rows;
    std::istringstream list(names);
    for (std::string name; std::getline(list, name, ',');) {
        auto row = find_row(name);
        UPSWEEP_TRY(row);
        rows.push_back(*std::move(row));
    }
    return rows;
}

/// What the options ask for, before any device is known. A sweep's rows depend on the device.
struct Selection {
    const Options& options;
    std::regex filter;
    std::vector<Row> rows = {};
    std::vector<Creation> creations = {};

    template <typename AnyRow>
    [[nodiscard]] std::vector<AnyRow> matching(std::vector<AnyRow> offered, Api api) const {
        std::erase_if(offered, [&](const AnyRow& row) {
            return !std::regex_search(full_name(api, row.name()), filter);
        });
        for (AnyRow& row : offered) {
            default_algorithm(row.options, options.algorithm);
        }
        return offered;
    }

    [[nodiscard]] bool may_run_on(Api api) const {
        return options.api.value_or(api) == api &&
               (options.sweep || !matching(rows, api).empty() || !matching(creations, api).empty());
    }

    [[nodiscard]] Part part_for(const Device& device, verify::Family family) const {
        const bool keeps_small = is_cpu_driver(device) && options.rows.empty();
        const std::uint64_t most = options.max_size.value_or(keeps_small ? 1 << 16 : most_words);
        const Api api = device.capabilities().api;
        const Disguise disguise(device, family);
        Part part = {
            family, device.capabilities(),
            matching(options.sweep ? sweep_rows(device, options.algorithm, most) : rows, api),
            matching(creations, api)};
        std::erase_if(part.rows, [&](const Row& row) {
            // No tuning row shapes a workgroup's own scan.
            return row.words > most ||
                   (family != verify::Family::own && workgroup::has_row(row.family));
        });
        std::erase_if(part.creations, [&](const Creation& creation) {
            return Creation::words > most || !creation.suits(part.capabilities);
        });
        return part;
    }

    [[nodiscard]] std::vector<Part> parts_for(const Device& device) const {
        std::vector<Part> parts;
        for (const verify::Family family :
             options.families.empty() ? std::vector{verify::Family::own} : options.families) {
            if (std::ranges::count(parts, family, &Part::family) == 0) {
                parts.push_back(part_for(device, family));
            }
        }
        std::erase_if(parts,
                      [](const Part& part) { return part.rows.empty() && part.creations.empty(); });
        return parts;
    }
};

Result<Selection> selection_of(const Options& options) {
    const auto filter = compile_filter(options.filter);
    UPSWEEP_TRY(filter);
    if (options.rows.empty()) {
        return options.sweep ? Selection{options, *filter}
                             : Selection{options, *filter, all_rows(), all_creations()};
    }
    if (options.sweep) {
        return internal::invalid("rows", "a sweep has rows of its own; narrow it with --filter");
    }
    auto rows = named_rows(options.rows);
    UPSWEEP_TRY(rows);
    return Selection{options, *filter, *std::move(rows)};
}

}  // namespace

Result<std::vector<Plan>> make_plans(const Options& options, std::ostream& log) {
    const auto selection = selection_of(options);
    UPSWEEP_TRY(selection);
    std::vector<Plan> plans;
    std::vector<Error> left_out;
    for (const Api api : {Api::vulkan, Api::gl, Api::gles}) {
        if (!selection->may_run_on(api)) {
            continue;
        }
        auto gpu = standalone::open(api, options.device);
        if (!gpu && gpu.error().code == ErrorCode::unavailable) {
            left_out.push_back(gpu.error());
            continue;
        }
        UPSWEEP_TRY(gpu);
        if (is_cpu_driver(gpu->device()) && !plans.empty() && options.filter.empty()) {
            left_out.push_back(
                internal::unsupported(verify::name_of(api), "a CPU driver; ask with --api"));
            continue;
        }
        if (std::vector<Part> parts = selection->parts_for(gpu->device()); !parts.empty()) {
            plans.push_back({*std::move(gpu), std::move(parts)});
        }
    }
    if (plans.empty()) {
        return left_out.empty()
                   ? internal::invalid("filter", "no row within the maximum size matches")
                   : left_out.front();
    }
    for (const Error& error : left_out) {
        log << "left out: " << error.message << '\n';
    }
    return plans;
}

std::vector<const Row*> rows_of(std::span<const Plan> plans) {
    std::vector<const Row*> rows;
    for (const Plan& plan : plans) {
        for (const Part& part : plan.parts) {
            for (const Row& row : part.rows) {
                rows.push_back(&row);
            }
        }
    }
    return rows;
}

}  // namespace upsweep::bench
