#include "verify/parity.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "support/devices.hpp"
#include "support/results.hpp"
#include "verify/data.hpp"

namespace upsweep::verify {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

struct Ran {
    Result<void> status;
    std::string report;
    std::string progress;
};

Ran run(const ParityOptions& options) {
    std::ostringstream report;
    std::ostringstream progress;
    Result<void> status = run_parity(options, report, progress);
    return {std::move(status), report.str(), progress.str()};
}

/// Turns every float addition in a Vulkan device's shaders into a subtraction.
void plant_fault(standalone::Gpu& gpu) {
    internal::Access::backend(gpu.device()).profile().substitute_shader =
        [](const internal::ShaderPack& pack, std::size_t index) {
            constexpr std::uint32_t op_f_add = 129;
            constexpr std::uint32_t op_f_sub = 131;
            constexpr std::size_t header_words = 5;
            internal::OwnedShader shader = unpack(pack, index, Api::vulkan);
            Words& words = shader.spirv;
            for (std::size_t at = header_words; at < words.size(); at += words[at] >> 16) {
                if ((words[at] & 0xFFFF) == op_f_add) {
                    words[at] += op_f_sub - op_f_add;
                }
            }
            return shader;
        };
}

TEST(Parity, ComparesEveryApiAndPath) {
    const Ran ran = run({.only_case = "scan-u32"});
    test::must(ran.status);
    EXPECT_THAT(ran.report, ContainsRegex("scan-u32( +ok 1L?SMW){3,} +same bits"));
    EXPECT_THAT(ran.report, Not(HasSubstr("FAIL")));
    EXPECT_THAT(ran.progress, ContainsRegex("gles: [^\n]+, version .*gles 1/1: scan-u32\n"));
}

TEST(Parity, CatchesAPlantedFault) {
    const Ran ran = run({.device = {.allow_subgroups = false},
                         .algorithm = Algorithm::multi_pass,
                         .seed = 7,
                         .only_case = "tensor-f32",
                         .on_open = [](standalone::Gpu& gpu) {
                             if (gpu.device().capabilities().api == Api::vulkan) {
                                 plant_fault(gpu);
                             }
                         }});
    EXPECT_TRUE(test::refused(ran.status, ErrorCode::failed, "3 of 9 runs do not match"));
    EXPECT_THAT(ran.report, ContainsRegex("tensor-f32 +FAIL 1M +ok 1M +ok 1M +DIFFER"));
    EXPECT_THAT(ran.report, ContainsRegex("output: index [0-3] is wrong"));
    EXPECT_THAT(ran.report, HasSubstr("upsweep parity --case tensor-f32 --seed 7 --api "
                                      "vulkan --device 0 --algorithm multi-pass --no-subgroups\n"));
}

TEST(Parity, DoesNotForceAPathThatTheDriversFaultsRuleOut) {
    const Ran ran = run(
        {.api = Api::gles, .only_case = "scan-uvec4-in-place", .on_open = [](standalone::Gpu& gpu) {
             internal::Access::backend(gpu.device()).profile().driver.kind =
                 internal::DriverKind::moltenvk;
         }});
    test::must(ran.status);
    EXPECT_THAT(ran.report, ContainsRegex("in-place +ok 1M"));
}

TEST(Parity, FailsWithNothingToCompare) {
    const Ran ran = run({.device = {.device = 99}});
    EXPECT_TRUE(test::refused(ran.status, ErrorCode::unavailable, "nothing to compare"));
    EXPECT_THAT(ran.report, ContainsRegex("scan-u32 +absent +absent +absent"));
}

TEST(Parity, ListsTheCasesForAnUnknownOne) {
    EXPECT_TRUE(
        test::refused(run({.only_case = "scan"}).status, ErrorCode::invalid_argument, "scan-u32"));
}

}  // namespace
}  // namespace upsweep::verify
