// The summed-area table of an RGBA8 image whose rows have a pitch.

#include <array>

#include "host.hpp"

namespace {

using namespace upsweep;
using recipe::Host;
using recipe::must;

/// Gives a uvec4 for each pixel: the sums of all pixels above and left of it, and of itself.
Range summed_area(Host& host, Range image, std::uint64_t width, std::uint64_t height,
                  std::int64_t pitch) {
    // [table]
    ScanOptions options;
    options.layout = Layout::tensor_axis;
    options.type = Type::u8;
    options.output_type = Type::u32;
    options.strided = true;
    const Scan across = must(Scan::create(host.device(), options));

    options = {};
    options.layout = Layout::tensor_axis;
    options.type = Type::uvec4;
    options.in_place = true;
    const Scan down = must(Scan::create(host.device(), options));

    const std::uint64_t pixels = height * width;
    const Range table = host.allocate(pixels * 16);
    const std::array<std::uint64_t, 3> shape = {height, width, 4};
    const std::array<std::int64_t, 3> strides = {pitch, 4, 1};

    ScanArguments rows{image, table, pixels * 4, host.allocate(across.scratch_size(pixels * 4))};
    rows.shape = shape;
    rows.axis = 1;
    rows.input_strides = strides;

    ScanArguments columns{table, table, pixels, host.allocate(down.scratch_size(pixels))};
    columns.shape = {shape.data(), 2};
    columns.axis = 0;

    host.submit([&](Encoder& encoder) {
        must(across.record(encoder, rows));
        must(encoder.barrier());
        must(down.record(encoder, columns));
    });
    // [/table]
    return table;
}

}  // namespace

int main() {
    standalone::Gpu gpu = must(standalone::open(Api::vulkan));
    Host host(gpu);
    // Two rows of three pixels, each row with four bytes of padding.
    const Range image = host.upload<std::uint8_t>({
        1, 10, 200, 255, 2, 20, 200, 255, 3, 30, 200, 255, 99, 99, 99, 99,  //
        4, 40, 200, 255, 5, 50, 200, 255, 6, 60, 200, 255, 99, 99, 99, 99,
    });
    for (const auto& [red, green, blue, alpha] :
         host.download<std::array<std::uint32_t, 4>>(summed_area(host, image, 3, 2, 16))) {
        std::cout << red << ' ' << green << ' ' << blue << ' ' << alpha << '\n';
    }
}
