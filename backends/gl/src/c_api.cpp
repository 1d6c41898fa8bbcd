#include "upsweep/internal/c_api.hpp"

#include "upsweep/gl.hpp"

namespace upsweep::gl {
namespace {

namespace c = internal::c;
using Handle = c::DeviceHandle<Device, Encoder>;

Result<Device> attach_from_c(const upsweep_gl_attach_info* given) {
    const auto copy = c::read("info", given);
    UPSWEEP_TRY(copy);
    AttachInfo info;
    info.get_proc_address = copy->get_proc_address;
    if (copy->get_proc_address_with_user != nullptr) {
        if (copy->get_proc_address != nullptr) {
            return internal::invalid("get_proc_address_with_user",
                                     "stands in for get_proc_address, which must be null");
        }
        info.get_proc_address = [&copy](const char* name) {
            return copy->get_proc_address_with_user(copy->user, name);
        };
    }
    info.restore_state = (copy->flags & UPSWEEP_ATTACH_NO_STATE_RESTORE) == 0;
    UPSWEEP_TRY(c::apply_flags(copy->flags, UPSWEEP_ATTACH_NO_STATE_RESTORE, info));
    return attach(info);
}

Result<void> abandon_from_c(upsweep_device* device) {
    if (device == nullptr) {
        return c::null("device");
    }
    if (device->get().capabilities().api == Api::vulkan) {
        return internal::invalid("device", "is a Vulkan device");
    }
    static_cast<Handle*>(device)->device.abandon();
    return {};
}

}  // namespace
}  // namespace upsweep::gl

upsweep_status upsweep_gl_attach(const upsweep_gl_attach_info* info, upsweep_device** device) {
    using namespace upsweep::gl;
    return c::create<Handle>("device", device, [info] { return attach_from_c(info); });
}

upsweep_status upsweep_gl_abandon(upsweep_device* device) {
    using namespace upsweep::gl;
    return c::report(abandon_from_c(device));
}
