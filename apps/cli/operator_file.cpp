#include "operator_file.hpp"

#include <limits>

#include "byte_source.hpp"
#include "failure.hpp"
#include "upsweep/compiler.hpp"

namespace upsweep::cli {

std::shared_ptr<const CustomOperator> load_operator(const path& file) {
    ByteSource source(file);
    const Bytes text = source.read(0, std::numeric_limits<std::uint64_t>::max());
    return require(compiler::compile_operator({text.data(), text.size()}, source.name()));
}

}  // namespace upsweep::cli
