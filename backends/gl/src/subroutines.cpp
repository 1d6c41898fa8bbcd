#include "subroutines.hpp"

#include "upsweep/internal/errors.hpp"

namespace upsweep::gl::detail {
namespace {

Name program_of_stage(const Functions& gl, Name pipeline, Enum stage) {
    Int program = 0;
    gl.GetProgramPipelineiv(pipeline, stage, &program);
    return static_cast<Name>(program);
}

Int subroutine_locations(const Functions& gl, Name program, Enum stage) {
    Int count = 0;
    if (program != 0) {
        gl.GetProgramStageiv(program, stage, token::active_subroutine_uniforms, &count);
    }
    // Mesa raises an error when it is asked this of a stage that the program lacks.
    if (count != 0) {
        gl.GetProgramStageiv(program, stage, token::active_subroutine_uniform_locations, &count);
    }
    return count;
}

}  // namespace

Result<void> Subroutines::save(const Functions& gl, Name program) {
    if (gl.UniformSubroutinesuiv == nullptr) {
        return {};
    }
    const Name pipeline = program == 0 ? gl.get(token::program_pipeline_binding) : 0;
    for (Stage& stage : stages_) {
        stage.locations = subroutine_locations(
            gl, pipeline != 0 ? program_of_stage(gl, pipeline, stage.type) : program, stage.type);
        if (stage.locations > max_locations) {
            return internal::unsupported("context", "a shader in use has ", stage.locations,
                                         " subroutine uniforms, and ", max_locations,
                                         " can be restored");
        }
        for (Int location = 0; location < stage.locations; ++location) {
            // A location between two uniforms may be left unwritten.
            auto& index = stage.indices[static_cast<std::size_t>(location)];
            index = 0;
            gl.GetUniformSubroutineuiv(stage.type, location, &index);
        }
    }
    return {};
}

void Subroutines::restore(const Functions& gl) const {
    for (const Stage& stage : stages_) {
        if (stage.locations != 0) {
            gl.UniformSubroutinesuiv(stage.type, stage.locations, stage.indices.data());
        }
    }
}

}  // namespace upsweep::gl::detail
