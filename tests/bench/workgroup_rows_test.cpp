#include <gtest/gtest.h>

#include "bench/harness.hpp"
#include "peer.hpp"
#include "support/devices.hpp"
#include "support/results.hpp"

namespace upsweep::bench {
namespace {

using test::must;
using test::refused;

TEST(WorkgroupRows, GiveTheResultsOfTheCpu) {
    standalone::Gpu& gpu = test::gpu(test::api_targets().front());
    Harness harness = must(
        Harness::create(gpu, {.repeats = 1, .warm_up = {}, .ballast_words = 4, .attempts = 1}));
    must(harness.measure("workgroup-f32-threads12-no-subgroups/24576"));
    must(harness.measure("workgroup-inclusive-threads12-hillis-steele/12288"));
    if (gpu.device().capabilities().subgroup_size != 0) {
        must(harness.measure("workgroup-threads64/2^16"));
    }
    EXPECT_TRUE(refused(harness.measure("workgroup-threads3/3072"), ErrorCode::too_large,
                        "not full subgroups"));
}

TEST(WorkgroupRows, NameTheirPeers) {
    EXPECT_EQ(job_of(must(find_row("workgroup-warp-scans-inclusive-f32/2^25"))),
              "block-f32-inclusive-warp-scans:32768");
    EXPECT_EQ(job_of(must(find_row("workgroup-threads64/2^25"))), "");
}

TEST(WorkgroupRows, RefuseNamesThatMeanNothing) {
    for (const char* name :
         {"workgroup", "workgroup/2^10", "workgroups/2^25", "workgroup-u64/2^25",
          "workgroup-u32-f32/2^25", "workgroup-threads0/2^25", "workgroup-threads2048/2^25",
          "workgroup-any-size-no-subgroups/2^25"}) {
        EXPECT_TRUE(refused(find_row(name), ErrorCode::invalid_argument, "no such row")) << name;
    }
}

}  // namespace
}  // namespace upsweep::bench
