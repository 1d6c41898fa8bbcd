#include "png.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#include "system/replace.hpp"

namespace upsweep::demos {

void save_png(standalone::Gpu& gpu, const Picture& picture, const std::filesystem::path& file) {
    std::vector<std::uint32_t> pixels(picture.size.area());
    require(gpu.read(picture.pixels, pixels.data()));
    std::string png;
    const auto append = [](void* target, void* bytes, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), size);
    };
    if (stbi_write_png_to_func(append, &png, static_cast<int>(picture.size.width),
                               static_cast<int>(picture.size.height), 4, pixels.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    cli::NewFiles files;
    files.open(file).write(png);
    files.commit();
}

}  // namespace upsweep::demos
