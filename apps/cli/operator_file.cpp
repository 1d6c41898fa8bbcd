#include "operator_file.hpp"

#include "failure.hpp"
#include "input.hpp"
#include "upsweep/compiler.hpp"

namespace upsweep::cli {

std::shared_ptr<const CustomOperator> load_operator(const path& file) {
    return require(compiler::compile_operator(load_text(file), file.string()));
}

}  // namespace upsweep::cli
