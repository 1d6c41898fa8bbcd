#pragma once

#include "format.hpp"
#include "upsweep/shader.hpp"

namespace upsweep::internal::packing {

/// The two members of a `ShaderPack`. Each is empty if no shader has such code.
Bytes pack_spirv(Span<Shader> shaders);
Bytes pack_text(Span<Shader> shaders);

}  // namespace upsweep::internal::packing
