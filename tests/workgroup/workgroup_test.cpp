// upsweep/workgroup.glsl, in shaders that are written and compiled as a host's are.

#include <gtest/gtest.h>

#include <bit>
#include <functional>
#include <regex>

#include "../operations/configurations.hpp"
#include "pasted.hpp"
#include "script.hpp"
#include "support/results.hpp"

namespace upsweep::test {
namespace {

using Shape = std::array<std::uint32_t, 3>;

constexpr std::array<std::uint32_t, 8> subgroup_sizes = {1, 2, 4, 8, 16, 32, 64, 128};
const char* const subgroup_totals = "upsweep_subgroup_totals()";

const Capabilities& limits_of(Api api) {
    return gpu({api}).device().capabilities();
}

/// Compiles the file for each API that can run it. A quick run takes one of those, by its `turn`.
void on_apis(std::size_t turn, const Setup& setup, const std::string& file,
             const std::function<void(const HostShader&)>& check) {
    std::vector<Api> able = apis();
    std::erase_if(able, [&](Api api) {
        // On Vulkan the file asks for the extensions, even if their functions are emulated.
        const bool needs_subgroups = setup.subgroups == Subgroups::real ||
                                     (setup.subgroups == Subgroups::emulated && api == Api::vulkan);
        return setup.threads() > limits_of(api).max_invocations ||
               (needs_subgroups && limits_of(api).subgroup_size == 0);
    });
    for (std::size_t i = 0; i < able.size(); ++i) {
        if (depth() != Depth::quick || i == turn % able.size()) {
            SCOPED_TRACE(to_string(Target{able[i]}) + ", " + file + " after\n" + setup.lines());
            check(HostShader(able[i], setup, file));
        }
    }
}

/// For calls.glsl.
testing::AssertionResult calls_are_right(const HostShader& shader, const Grouping& groups,
                                         std::uint32_t threads, const Settings& settings = {}) {
    Script script(threads);
    Pairs indices;
    for (std::uint32_t thread = 0; thread < threads; ++thread) {
        indices.push_back({thread, 0});
    }
    script.expect("thread index", indices);
    for (std::uint32_t round = 0; round < settings.rounds; ++round) {
        const Script::Scanned first = script.scan(groups);
        script.expect("exclusive scan", first.exclusive);
        script.expect("total", first.total);
        script.expect("inclusive scan", script.scan(groups).inclusive);
        script.expect("reduction", script.scan(groups).total);
    }
    for (std::uint32_t round = 0; round < settings.rounds; ++round) {
        script.expect_rank({threads});
    }
    return script.is_followed_by(shader, settings);
}

/// For subgroup_calls.glsl.
testing::AssertionResult subgroup_calls_are_right(const HostShader& shader, std::uint32_t lanes,
                                                  std::uint32_t threads,
                                                  const Settings& settings = {}) {
    Script script(threads);
    script.expect("exclusive scan", script.scan({lanes}).exclusive);
    script.expect("inclusive scan", script.scan({lanes}).inclusive);
    script.expect("segmented scan", script.scan({.length = 5, .period = lanes}).inclusive);
    script.expect("reduction", script.scan({lanes}).total);
    script.expect_rank({lanes});
    return script.is_followed_by(shader, settings);
}

/// For inclusions.glsl.
testing::AssertionResult inclusions_are_right(const HostShader& shader, std::uint32_t threads) {
    const Settings settings;
    Script script(threads);
    for (std::uint32_t round = 0; round < settings.rounds; ++round) {
        script.expect("first inclusion", script.scan({threads}).inclusive);
        script.expect("second inclusion", script.scan({threads}, add).inclusive);
        script.expect("third inclusion", script.scan({threads}, maximum).inclusive);
    }
    return script.is_followed_by(shader, settings);
}

void expect_right_calls(std::size_t turn, const Setup& setup) {
    on_apis(turn, setup, "calls.glsl", [&](const HostShader& shader) {
        EXPECT_TRUE(calls_are_right(shader, {setup.threads()}, setup.threads()));
    });
}

/// No two neighbouring threads are neighbouring lanes.
Settings scattered(std::uint32_t lanes) {
    return {.emulated_lanes = lanes, .emulated_stride = 37};
}

TEST(Workgroup, OfAnyShapeWithoutSubgroups) {
    std::vector<Shape> shapes = {{1, 1, 1}, {7, 3, 1}, {5, 5, 3}, {1024, 1, 1}};
    if (depth() != Depth::quick) {
        shapes.insert(shapes.end(), {{2, 1, 1},
                                     {9, 1, 1},
                                     {8, 8, 1},
                                     {65, 1, 1},
                                     {96, 1, 1},
                                     {16, 16, 1},
                                     {257, 1, 1},
                                     {31, 33, 1}});
    }
    for (std::size_t turn = 0; turn < shapes.size(); ++turn) {
        expect_right_calls(turn + 1, {shapes[turn]});
    }
}

TEST(Workgroup, WithTheDevicesSubgroups) {
    const std::uint32_t lanes = limits_of(apis().front()).subgroup_size;
    if (lanes == 0) {
        return;
    }
    expect_right_calls(0, {{3 * lanes, 1, 1}, Subgroups::real});
    if (depth() == Depth::quick) {
        return;
    }
    for (const std::uint32_t threads : {lanes, 5 * lanes, 256U, 1024U}) {
        for (const std::uint32_t size : {0U, lanes}) {
            expect_right_calls(0, {{threads, 1, 1}, Subgroups::real, size});
            expect_right_calls(0, {{threads, 1, 1}, Subgroups::real, size, subgroup_totals});
        }
    }
    on_apis(0, {{3 * lanes, 1, 1}, Subgroups::real}, "subgroup_calls.glsl",
            [&](const HostShader& shader) {
                EXPECT_TRUE(subgroup_calls_are_right(shader, lanes, 3 * lanes));
            });
}

TEST(Workgroup, WithSubgroupsOfEverySize) {
    const auto check_calls = [](const HostShader& shader) {
        for (const std::uint32_t lanes : subgroup_sizes) {
            EXPECT_TRUE(calls_are_right(shader, {384}, 384, scattered(lanes))) << lanes << " lanes";
        }
    };
    on_apis(1, {{384, 1, 1}, Subgroups::emulated}, "calls.glsl", check_calls);
    if (depth() != Depth::quick) {
        on_apis(0, {{384, 1, 1}, Subgroups::emulated, 0, subgroup_totals}, "calls.glsl",
                check_calls);
    }
    on_apis(2, {{128, 1, 1}, Subgroups::emulated}, "subgroup_calls.glsl",
            [](const HostShader& shader) {
                for (const std::uint32_t lanes : subgroup_sizes) {
                    EXPECT_TRUE(subgroup_calls_are_right(shader, lanes, 128, scattered(lanes)))
                        << lanes << " lanes";
                }
            });
}

TEST(Workgroup, WithAConstantSubgroupSize) {
    for (const std::uint32_t lanes : subgroup_sizes) {
        for (const std::string scope : {"", subgroup_totals}) {
            if (depth() == Depth::quick && lanes != (scope.empty() ? 2 : 32)) {
                continue;
            }
            on_apis(lanes, {{128, 1, 1}, Subgroups::emulated, lanes, scope}, "calls.glsl",
                    [&](const HostShader& shader) {
                        EXPECT_TRUE(calls_are_right(shader, {128}, 128, scattered(lanes)));
                    });
        }
    }
}

TEST(Workgroup, ScansColumnsAndRows) {
    on_apis(1, {.shape = {16, 8, 1}, .scope = "upsweep_columns(16u, 8u)"}, "calls.glsl",
            [](const HostShader& shader) {
                EXPECT_TRUE(calls_are_right(shader, {8, 16}, 128));
            });
}

testing::AssertionResult scopes_are_right(const HostShader& shader, const Grouping& groups,
                                          std::uint32_t threads, std::uint32_t fan_in) {
    const auto bits = [](std::uint32_t power) {
        return static_cast<std::uint32_t>(std::countr_zero(power));
    };
    const Settings settings = {
        .scope_fields = {bits(groups.columns), groups.length, bits(groups.rows_per_value), fan_in}};
    Script script(threads);
    for (std::uint32_t round = 0; round < settings.rounds; ++round) {
        const Script::Scanned in_scope = script.scan(groups);
        script.expect("scan of the scope", in_scope.exclusive);
        script.expect("total of the scope", in_scope.total);
        script.expect("scan of the workgroup", script.scan({threads}).exclusive);
    }
    return script.is_followed_by(shader, settings)
           << " with " << groups.length << " rows of " << groups.columns << " columns";
}

TEST(Workgroup, TakesScopesAtRunTime) {
    on_apis(2, {{128, 1, 1}}, "scopes.glsl", [](const HostShader& shader) {
        for (const Grouping& groups : std::vector<Grouping>{
                 {128}, {1}, {16}, {1, 128}, {32, 4}, {8, 2}, {128, 1, 8}, {32, 2, 4}, {4, 1, 4}}) {
            for (const std::uint32_t fan_in : {4, 8, 16}) {
                EXPECT_TRUE(scopes_are_right(shader, groups, 128, fan_in));
            }
        }
    });
}

TEST(Workgroup, IsIncludedAgainForOtherTypesAndOperators) {
    on_apis(2, {{11, 9, 1}}, "inclusions.glsl",
            [](const HostShader& shader) { EXPECT_TRUE(inclusions_are_right(shader, 99)); });
    const std::uint32_t threads = 2 * limits_of(apis().front()).subgroup_size;
    on_apis(0, {{threads, 1, 1}, Subgroups::real}, "inclusions.glsl",
            [&](const HostShader& shader) { EXPECT_TRUE(inclusions_are_right(shader, threads)); });
}

TEST(Workgroup, SaysWhatAHostLeftUndefined) {
    const std::array<std::string, 4> definitions = {
        "#define UPSWEEP_THREADS 8\n", "#define UPSWEEP_VALUE uint\n",
        "#define UPSWEEP_IDENTITY 0u\n", "#define UPSWEEP_COMBINE(a, b) ((a) + (b))\n"};
    const std::string inclusion = "#include \"upsweep/workgroup.glsl\"\n";
    const auto source = [&](std::size_t left_out, const std::string& inclusions) {
        std::string text = "layout(local_size_x = 8) in;\n";
        for (std::size_t i = 0; i < definitions.size(); ++i) {
            text += i == left_out ? "" : definitions[i];
        }
        return text + inclusions + "void main() {}\n";
    };
    for (const Api api : apis()) {
        for (std::size_t left_out = 0; left_out < definitions.size(); ++left_out) {
            EXPECT_TRUE(refused(compile_as_a_host(api, source(left_out, inclusion)),
                                ErrorCode::failed,
                                left_out == 0 ? "Define UPSWEEP_THREADS" : "Define UPSWEEP_VALUE"));
        }
        EXPECT_TRUE(
            refused(compile_as_a_host(api, source(definitions.size(), inclusion + inclusion)),
                    ErrorCode::failed, "Define UPSWEEP_SHARED"));
    }
}

TEST(Workgroup, NeedsNoValueForRanks) {
    const std::string source = R"(layout(local_size_x = 8) in;
#define UPSWEEP_THREADS 8
#include "upsweep/workgroup.glsl"
uint odd_threads() {
    uint count;
    upsweep_rank(upsweep_thread_index() % 2u == 1u, count);
    return count;
}
#define UPSWEEP_VALUE uint
#define UPSWEEP_IDENTITY 0u
#define UPSWEEP_COMBINE(a, b) ((a) + (b))
#include "upsweep/workgroup.glsl"
void main() {
    upsweep_reduce(odd_threads());
})";
    for (const Api api : apis()) {
        must(compile_as_a_host(api, source));
    }
}

// A host that pastes the file does not get the backends' remedies.
TEST(Workgroup, AvoidsWhatDriversMiscompile) {
    const std::regex negation_or_zero_test(R"(^[^#]*(![^=]|== 0u))");
    std::istringstream lines(glsl_text("upsweep/workgroup.glsl"));
    for (std::string line; std::getline(lines, line);) {
        EXPECT_FALSE(std::regex_search(line, negation_or_zero_test)) << line;
    }
}

}  // namespace
}  // namespace upsweep::test
