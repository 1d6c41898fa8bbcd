// The recipes of apps/examples/emulator_jobs, each against a loop.
#include <algorithm>
#include <array>
#include <numeric>

#include "emulator_jobs/jobs.hpp"
#include "rig.hpp"

namespace upsweep::test {
namespace {

using recipe::Host;
using recipe::Topology;

constexpr std::uint32_t job_size = 100'003;

Words listed(Host& host, const recipe::IndexList& list, std::size_t most = SIZE_MAX) {
    Words indices = host.download<std::uint32_t>(list.indices);
    indices.resize(std::min<std::size_t>(host.download<std::uint32_t>(list.count).at(0), most));
    return indices;
}

Words triangles_of(std::span<const std::uint16_t> indices, Topology topology) {
    Words list;
    Words open;
    for (const std::uint16_t index : indices) {
        open.push_back(index);
        const std::size_t last = open.size() - 1;
        if (index == 0xFFFF) {
            open.clear();
        } else if (last >= 2 && topology == Topology::fan) {
            list.insert(list.end(), {open[0], open[last - 1], index});
        } else if (last >= 2 && last % 2 == 0) {
            list.insert(list.end(), {open[last - 2], open[last - 1], index});
        } else if (last >= 2) {
            list.insert(list.end(), {open[last - 1], open[last - 2], index});
        }
    }
    return list;
}

/// Each API, at its own limits and at the minimum ones in turn.
template <typename Test>
void on_every_api(const Test& test) {
    bool minimum_limits = seed() % 2 == 0;
    for (const Api api : apis()) {
        for (int turn = depth() == Depth::quick ? 1 : 2; turn != 0; --turn) {
            minimum_limits = !minimum_limits;
            const Target target = {api, !minimum_limits, minimum_limits};
            SCOPED_TRACE(to_string(Configuration{target}));
            Host host(gpu(target));
            verify::Random random(seed());
            test(host, random);
        }
    }
}

TEST(EmulatorJobs, FansAndStripsBecomeLists) {
    on_every_api([](Host& host, verify::Random& random) {
        // Short ones first, and then some that span tiles.
        std::vector<std::uint16_t> indices(job_size + 1);
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const bool restarts = random.below(i < job_size / 2 ? 4 : 20'000) == 0;
            indices[i] = static_cast<std::uint16_t>(restarts ? 0xFFFF : random.below(0xFFFF));
        }
        for (const Topology topology : {Topology::strip, Topology::fan}) {
            const Words right = triangles_of(std::span(indices).subspan(1), topology);
            const auto list = list_triangles(host, host.upload(indices), 1, job_size, topology);
            EXPECT_EQ(host.download<std::uint32_t>(list.draw),
                      (Words{static_cast<std::uint32_t>(right.size()), 1, 0, 0, 0}));
            EXPECT_TRUE(listed(host, {list.indices, list.draw}) == right);
        }
    });
}

TEST(EmulatorJobs, SetBitsBecomeAList) {
    on_every_api([](Host& host, verify::Random& random) {
        const Words mask = verify::random_words(random, job_size / 32 + 1);
        Words right;
        for (std::uint32_t bit = 0; bit < job_size; ++bit) {
            if ((mask[bit / 32] >> bit % 32 & 1) != 0) {
                right.push_back(bit);
            }
        }
        EXPECT_TRUE(listed(host, list_set_bits(host, host.upload(mask), job_size)) == right);
    });
}

TEST(EmulatorJobs, DrawsHaveBounds) {
    on_every_api([](Host& host, verify::Random& random) {
        constexpr std::size_t stride = 7;
        constexpr std::uint32_t live = job_size / 3;
        const Words draws = verify::random_words(random, job_size * stride);
        Words right = {UINT32_MAX, 0};
        for (std::size_t draw = 0; draw < live; ++draw) {
            right = {std::min(right[0], draws[draw * stride + 2]),
                     std::max(right[1], draws[draw * stride + 2])};
        }
        EXPECT_EQ(host.download<std::uint32_t>(first_index_bounds(
                      host, host.upload(draws), stride * 4, host.upload(Words{live}), job_size)),
                  right);
    });
}

TEST(EmulatorJobs, BucketsAndImagesAreCounted) {
    on_every_api([](Host& host, verify::Random& random) {
        constexpr std::uint32_t width = 301;
        constexpr std::uint32_t height = 200;
        constexpr std::size_t pitch = 320;
        const Words image = verify::random_words(random, height * pitch);
        const auto bytes = verify::from_words<std::uint8_t>(image);
        Words counts(256);
        Words lumas(256);
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            ++counts[bytes[i]];
            if (i % 4 == 0 && i / 4 % pitch < width) {
                ++lumas.at((54 * bytes[i] + 183 * bytes[i + 1] + 19 * bytes[i + 2]) / 256);
            }
        }
        Words offsets(257);
        std::partial_sum(counts.begin(), counts.end(), offsets.begin() + 1);

        const Range uploaded = host.upload(image);
        const recipe::Buckets buckets = count_buckets(host, uploaded);
        EXPECT_EQ(host.download<std::uint32_t>(buckets.counts), counts);
        EXPECT_EQ(host.download<std::uint32_t>(buckets.offsets), offsets);
        EXPECT_EQ(
            host.download<std::uint32_t>(luminance_histogram(host, uploaded, width, height, pitch)),
            lumas);
    });
}

TEST(EmulatorJobs, CullingFillsADraw) {
    using Vector = std::array<float, 4>;
    on_every_api([](Host& host, verify::Random& random) {
        // Whole numbers, so that nothing rounds.
        const std::vector<Vector> planes = {{1, 0, 1, 0},  {-1, 0, 1, 0}, {0, 1, 1, 0},
                                            {0, -1, 1, 0}, {0, 0, 1, -1}, {0, 0, -1, 40}};
        const auto coordinate = [&random] { return static_cast<float>(random.below(101)) - 50; };
        std::vector<Vector> spheres(job_size);
        Words right;
        for (std::uint32_t i = 0; i < job_size; ++i) {
            const Vector sphere = spheres[i] = {coordinate(), coordinate(), coordinate(),
                                                static_cast<float>(random.below(4))};
            if (std::ranges::all_of(planes, [&sphere](const Vector& plane) {
                    return std::inner_product(sphere.begin(), sphere.end() - 1, plane.begin(),
                                              plane[3]) >= -sphere[3];
                })) {
                right.push_back(i);
            }
        }
        const auto visible = static_cast<std::uint32_t>(right.size());
        for (const std::uint32_t capacity : {job_size, visible / 2}) {
            right.resize(std::min(visible, capacity));
            const Range draw = host.upload(Words{36, 9, 0, 0, 0});
            const auto list = cull(host, host.upload(spheres), host.upload(planes), capacity, draw);
            EXPECT_EQ(host.download<std::uint32_t>(draw),
                      (Words{36, std::min(visible, capacity), 0, 0, 0}));
            EXPECT_EQ(host.download<std::uint32_t>(list.count), Words{visible});
            EXPECT_TRUE(listed(host, list, capacity) == right);
        }
    });
}

}  // namespace
}  // namespace upsweep::test
