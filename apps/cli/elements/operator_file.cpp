#include "elements/operator_file.hpp"

#include <limits>

#include "failure.hpp"
#include "files/byte_source.hpp"
#include "upsweep/compiler.hpp"

namespace upsweep::cli {

std::shared_ptr<const CustomOperator> load_operator(const path& file) {
    ByteSource source(file);
    const Bytes bytes = source.read(0, std::numeric_limits<std::uint64_t>::max());
    const std::string_view text(bytes.data(), bytes.size());
    return require(compiler::compile_operator(text, source.name()));
}

}  // namespace upsweep::cli
