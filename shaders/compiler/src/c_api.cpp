#include "upsweep/internal/c_api.hpp"

#include "upsweep/compiler.h"
#include "upsweep/compiler.hpp"

namespace upsweep::compiler {
namespace {

namespace c = internal::c;
using Compiled = std::shared_ptr<const CustomOperator>;

struct OperatorHandle : CustomOperator {
    explicit OperatorHandle(Compiled made) : CustomOperator(*made), owner(std::move(made)) {}

    Compiled owner;
};

Result<Compiled> compile_from_c(const char* source, const char* file_name) {
    if (source == nullptr || file_name == nullptr) {
        return c::null(source == nullptr ? "source" : "file_name");
    }
    return compile_operator(source, file_name);
}

}  // namespace
}  // namespace upsweep::compiler

using namespace upsweep::compiler;

upsweep_status upsweep_operator_compile(const char* source, const char* file_name,
                                        upsweep_operator** custom) {
    return c::create<OperatorHandle>("custom", custom,
                                     [&] { return compile_from_c(source, file_name); });
}

void upsweep_operator_destroy(upsweep_operator* custom) {
    delete static_cast<OperatorHandle*>(custom);
}
