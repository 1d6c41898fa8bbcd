#include "png.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#include <ostream>

#include "replace.hpp"

namespace upsweep::demos {

void save_png(standalone::Gpu& gpu, const Picture& picture, const std::string& file) {
    std::vector<std::uint32_t> pixels(picture.size.area());
    require(gpu.read(picture.pixels, pixels.data()));
    const auto encode = [&](std::ostream& stream) {
        const auto write = [](void* target, void* bytes, int size) {
            static_cast<std::ostream*>(target)->write(static_cast<const char*>(bytes), size);
        };
        if (stbi_write_png_to_func(write, &stream, static_cast<int>(picture.size.width),
                                   static_cast<int>(picture.size.height), 4, pixels.data(),
                                   0) == 0) {
            throw std::bad_alloc();
        }
    };
    cli::replace_files({{file, encode}});
}

}  // namespace upsweep::demos
