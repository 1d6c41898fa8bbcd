#include "shaders.hpp"

#include <map>
#include <mutex>

#include "upsweep/internal/parts.hpp"

namespace upsweep::test {
namespace {

/// Whatever is packed is static, so its address stays its own.
const internal::OwnedShader& lasting_shader(const internal::ShaderPack& pack, std::size_t index) {
    static std::mutex mutex;
    static std::map<const Shader*, internal::OwnedShader> unpacked;
    const std::scoped_lock lock(mutex);
    const auto [place, is_new] = unpacked.try_emplace(&pack.shaders[index]);
    if (is_new) {
        place->second = unpack_whole(pack, index);
    }
    return place->second;
}

}  // namespace

internal::OwnedShader unpack_whole(const internal::ShaderPack& pack, std::size_t index) {
    internal::OwnedShader shader = unpack(pack, index, Api::vulkan);
    shader.glsl = unpack(pack, index, Api::gl).glsl;
    shader.essl = unpack(pack, index, Api::gles).essl;
    return shader;
}

internal::OwnedShader cached_shader(const internal::ShaderPack& pack, std::size_t index) {
    return pack.spirv.empty() ? unpack_whole(pack, index) : lasting_shader(pack, index);
}

std::vector<const internal::ShaderPack*> builtin_packs() {
    return {UPSWEEP_ALL_PACKS};
}

std::vector<Shader> builtin_shaders() {
    std::vector<Shader> shaders;
    for (const internal::ShaderPack* pack : builtin_packs()) {
        for (std::size_t index = 0; index < pack->shaders.size(); ++index) {
            shaders.push_back(lasting_shader(*pack, index).view());
        }
    }
    return shaders;
}

}  // namespace upsweep::test
