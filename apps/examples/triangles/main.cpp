// Bins triangles into tiles, with the workgroup's scan and rank in a shader of the host's own.

#include "../recipes/host.hpp"
#include "bin_triangles.hpp"

namespace {

struct Corner {
    std::int32_t x;
    std::int32_t y;
};

struct Entry {
    std::uint32_t triangle;
    std::uint32_t pixels;
};

constexpr std::uint32_t triangles = 100;
constexpr std::uint64_t tiles = 4;

/// Every 20th is on the screen, further along its diagonal.
std::vector<Corner> scene() {
    std::vector<Corner> corners;
    for (std::int32_t i = 0; i < std::int32_t{triangles}; ++i) {
        const std::int32_t at = i % 20 == 0 ? i / 4 : -100;
        corners.insert(corners.end(), {{at, at}, {at + 8, at}, {at, at + 8}});
    }
    return corners;
}

}  // namespace

int main() {
    using namespace upsweep;
    using recipe::must;

    auto gpu = recipe::must(upsweep::standalone::open(upsweep::Api::vulkan));
    recipe::Host host(gpu);
    const Range corners = host.upload(scene());
    const Range lists = host.allocate(tiles * triangles * sizeof(Entry));
    const Range totals = host.allocate(tiles * sizeof(Entry));

    const Kernel bin = must(Kernel::create(host.device(), bin_triangles()));
    const Dispatch each_tile = {{corners, lists, totals}, {2, 2, 1}, &triangles, sizeof(triangles)};
    host.submit([&](Encoder& encoder) { must(encoder.dispatch(bin, each_tile)); });

    const auto entries = host.download<Entry>(lists);
    const auto counts = host.download<std::uint32_t>(totals);
    for (std::size_t tile = 0; tile < tiles; ++tile) {
        std::cout << "tile " << tile << ':';
        for (std::size_t i = 0; i < counts[2 * tile]; ++i) {
            const Entry& entry = entries[tile * triangles + i];
            std::cout << ' ' << entry.triangle << " from " << entry.pixels << ',';
        }
        std::cout << ' ' << counts[2 * tile + 1] << " pixels\n";
    }
}
