#include "elements/operator_file.hpp"
#include "failure.hpp"

namespace upsweep::cli {

std::shared_ptr<const CustomOperator> load_operator(const std::filesystem::path& /*file*/) {
    throw Failure(
        "--operator: this build has no shader compiler; use --op, or a build with "
        "UPSWEEP_COMPILER=ON, which needs glslang and SPIRV-Cross");
}

}  // namespace upsweep::cli
