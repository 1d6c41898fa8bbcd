#include "misbehaviour.hpp"

#include <algorithm>
#include <string_view>

#include "support/shaders.hpp"

namespace upsweep::internal::kernels {
/// The variants that can be made to misbehave.
extern const ShaderPack faulty;
}  // namespace upsweep::internal::kernels

namespace upsweep::test {

ScopedFaults::ScopedFaults(standalone::Gpu& gpu, const Faults& faults) : profile_(gpu) {
    profile_->substitute_shader = [](const internal::ShaderPack& pack, std::size_t index) {
        const internal::ShaderPack& faulty = internal::kernels::faulty;
        const Shader* found = std::ranges::find(
            faulty.shaders, std::string_view(pack.shaders[index].name), &Shader::name);
        // A custom file's variants have the same names.
        const bool is_builtin = std::ranges::count(builtin_packs(), &pack) != 0;
        return !is_builtin || found == faulty.shaders.end()
                   ? cached_shader(pack, index)
                   : cached_shader(faulty,
                                   static_cast<std::size_t>(found - faulty.shaders.begin()));
    };
    profile_->faults = {faults.every, faults.half_written,
                        faults.lanes != 0 || faults.lane_stride != 1 ? faults.lane_stride : 0};
    if (faults.lanes != 0) {
        profile_->capabilities.subgroup_size = faults.lanes;
    }
}

}  // namespace upsweep::test
