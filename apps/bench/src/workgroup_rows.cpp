#include "workgroup_rows.hpp"

#include <fmt/format.h>

#include <array>
#include <memory>
#include <numeric>
#include <optional>
#include <regex>

#include "data.hpp"
#include "upsweep/internal/errors.hpp"
#include "workgroup_any_size.hpp"
#include "workgroup_hillis_steele.hpp"
#include "workgroup_method.hpp"
#include "workgroup_no_subgroups.hpp"
#include "workgroup_subgroups.hpp"

namespace upsweep::bench::workgroup {
namespace {

constexpr std::string_view operation = "workgroup";

/// What a family's name says.
struct Terms {
    bool floats = false;
    bool inclusive = false;
    bool warp_scans = false;
    std::uint32_t threads = workgroup_threads;
    const Shader* shader = &workgroup_subgroups();

    [[nodiscard]] bool uses_subgroups() const {
        return shader == &workgroup_subgroups() || shader == &workgroup_any_size();
    }
};

std::optional<Terms> terms_of(std::string family) {
    const auto take = [&family](const std::string& pattern) {
        std::smatch match;
        std::string term;
        if (std::regex_search(family, match, std::regex('-' + pattern + "(?=-|$)"))) {
            term = match.str();
            family.erase(match.position(), match.length());
        }
        return term;
    };
    const auto has = [&take](const std::string& term) { return !take(term).empty(); };
    Terms terms;
    terms.floats = !has("u32") && has("f32");
    terms.inclusive = has("inclusive");
    terms.warp_scans = has("warp-scans");
    if (const std::string term = take(R"(threads[1-9]\d{0,3})"); !term.empty()) {
        terms.threads = static_cast<std::uint32_t>(std::stoul(term.substr(term.find('s') + 1)));
    }
    if (has("no-subgroups")) {
        terms.shader = &workgroup_no_subgroups();
    } else if (has("any-size")) {
        terms.shader = &workgroup_any_size();
    } else if (has("hillis-steele")) {
        terms.shader = &workgroup_hillis_steele();
    }
    return family == operation && terms.threads <= 1024 ? std::optional(terms) : std::nullopt;
}

std::uint64_t all_threads(const Row& row) {
    return row.words / workgroup_rounds;
}

/// What each workgroup writes. A float is reckoned in 256ths.
std::vector<std::uint32_t> results_of(const Terms& terms) {
    const std::uint32_t mask = terms.floats ? 255 : ~0U;
    std::vector<std::uint32_t> values(terms.threads);
    for (std::uint32_t thread = 0; thread < terms.threads; ++thread) {
        values[thread] = data::scramble(thread) & mask;
    }
    const std::vector<std::uint32_t> seeds = values;
    for (std::uint32_t round = 0; round < workgroup_rounds; ++round) {
        const std::uint32_t total = std::accumulate(values.begin(), values.end(), 0U);
        std::uint32_t through = 0;
        for (std::uint32_t thread = 0; thread < terms.threads; ++thread) {
            const std::uint32_t before = through;
            through += values[thread];
            const std::uint32_t with_total = terms.floats ? before + total : before ^ total;
            values[thread] = ((terms.inclusive ? through : with_total) + seeds[thread]) & mask;
        }
    }
    return values;
}

}  // namespace

bool has_row(std::string_view name) {
    return name.starts_with(operation);
}

std::vector<std::string> table_names() {
    std::vector<std::string> names;
    // 128 workgroups leave each a multiprocessor of an H100 to itself, and 2^18 threads fill it.
    const auto add = [&names](const std::string& family, std::uint32_t threads) {
        for (const std::uint32_t workgroups : {128U, 2048 / threads * 128}) {
            names.push_back(fmt::format("{}/{}", family, workgroups * threads * workgroup_rounds));
        }
    };
    for (const char* scan : {"u32", "u32-inclusive", "f32", "f32-inclusive"}) {
        for (const char* way :
             {"", "-warp-scans", "-any-size", "-no-subgroups", "-hillis-steele"}) {
            add(fmt::format("workgroup-{}{}", scan, way), workgroup_threads);
        }
    }
    for (const std::uint32_t threads : {64, 96, 1024}) {
        for (const char* way : {"", "-no-subgroups", "-hillis-steele"}) {
            add(fmt::format("workgroup-threads{}{}", threads, way), threads);
        }
    }
    return names;
}

Result<Row> find_row(std::string_view name) {
    const std::string family(name.substr(0, name.find('/')));
    const std::optional<Terms> terms = terms_of(family);
    auto row = bench::find_row(fmt::format("scan-one-workgroup{}", name.substr(family.size())));
    if (!terms || !row || row->words % (std::uint64_t{terms->threads} * workgroup_rounds) != 0) {
        return internal::invalid(name, "the benchmark has no such row: it takes up to 1,024 ",
                                 "threads, and up to 2^28 words, a multiple of 1,024 times those");
    }
    row->family = family;
    return row;
}

std::uint32_t expected_digest(const Row& row) {
    const std::vector<std::uint32_t> results = results_of(*terms_of(row.family));
    std::uint32_t digest = 0;
    for (std::uint32_t index = 0; index < all_threads(row); ++index) {
        digest += data::word_digest(index, results[index % results.size()]);
    }
    return digest;
}

std::string job_of(const Row& row) {
    const Terms terms = *terms_of(row.family);
    if (terms.threads != workgroup_threads) {
        return {};
    }
    return fmt::format("block-{}{}{}:{}", terms.floats ? "f32" : "u32",
                       terms.inclusive ? "-inclusive" : "", terms.warp_scans ? "-warp-scans" : "",
                       all_threads(row));
}

Result<Workload> lay_out(const Row& row, const Device& device, Workspace& workspace) {
    const Terms terms = *terms_of(row.family);
    const Capabilities& limits = device.capabilities();
    const std::uint32_t lanes = terms.uses_subgroups() ? limits.subgroup_size : 1;
    if (terms.threads > limits.max_invocations) {
        return internal::too_large("threads", "this device takes at most ", limits.max_invocations);
    }
    if (lanes == 0 || terms.threads % lanes != 0) {
        return internal::too_large("threads", "on this device they are not full subgroups");
    }
    const std::array<std::uint32_t, 5> specialization = {
        terms.threads, terms.threads, terms.floats ? 1U : 0U, terms.inclusive ? 1U : 0U, lanes};
    auto kernel = Kernel::create(device, *terms.shader, {specialization, terms.uses_subgroups()});
    UPSWEEP_TRY(kernel);

    // The copy takes whole vectors.
    const std::uint64_t bytes = (all_threads(row) + 3) / 4 * 4 * word_bytes;
    const auto source = workspace.take(Slot::input, bytes);
    UPSWEEP_TRY(source);
    const auto destination = workspace.take(Slot::output, bytes);
    UPSWEEP_TRY(destination);
    Workload workload;
    const auto scalar = workspace.take(Slot::scalar, sizeof(workload.scalar_value));
    UPSWEEP_TRY(scalar);

    const Range results = words_of(*destination, 0, all_threads(row));
    const auto workgroups = static_cast<std::uint32_t>(all_threads(row) / terms.threads);
    const Dispatch dispatch = {
        {results}, {workgroups, 1, 1}, &workgroup_rounds, sizeof(workgroup_rounds)};
    workload.record = [kept = std::make_shared<Kernel>(*std::move(kernel)),
                       dispatch](Encoder& encoder) { return encoder.dispatch(*kept, dispatch); };
    workload.fills = {{*source, data::pattern_random}, {results, data::pattern_garbage}};
    workload.outputs = {{results}};
    workload.scalar = *scalar;
    workload.copy_source = *source;
    workload.copy_destination = *destination;
    return workload;
}

}  // namespace upsweep::bench::workgroup
