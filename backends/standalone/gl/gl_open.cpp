#include "gl_driver.hpp"
#include "system.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::standalone::detail {
namespace {

const char* title(Api api) {
    return api == Api::gles ? "OpenGL ES 3.1" : "OpenGL 4.3";
}

Error no_driver(Api api) {
    return internal::make_error(ErrorCode::unavailable, api == Api::gles ? "gles" : "gl",
                                "no driver offers ", title(api), "; ", advice().gl_driver);
}

Result<std::unique_ptr<Driver>> drive(std::unique_ptr<GlContext> context, const Options& options) {
    const GlLoader loader = context->loader();
    return make_gl_driver(std::move(context), loader, options);
}

}  // namespace

Result<std::vector<DeviceInfo>> list_gl_devices(Api api) {
    std::vector<DeviceInfo> devices;
    for (const GlDisplay& display : gl_displays()) {
        if (auto context = display(api, false)) {
            const auto driver = drive(std::move(context), {});
            UPSWEEP_TRY(driver);
            devices.push_back((*driver)->info());
        }
    }
    if (devices.empty()) {
        return no_driver(api);
    }
    return devices;
}

Result<std::unique_ptr<Driver>> open_gl(Api api, const Options& options) {
    std::size_t found = 0;
    for (const GlDisplay& display : gl_displays()) {
        auto context = display(api, options.validate);
        if (context && found++ == options.device) {
            return drive(std::move(context), options);
        }
    }
    return found == 0 ? no_driver(api) : no_such_device(options.device, found);
}

Result<std::unique_ptr<Driver>> adopt_gl(Api api, GlLoader loader, const Options& options) {
    auto driver = make_gl_driver(nullptr, loader, options);
    if (driver && (*driver)->device().capabilities().api != api) {
        return internal::invalid("context", "is not ", title(api), " or later");
    }
    return driver;
}

}  // namespace upsweep::standalone::detail
