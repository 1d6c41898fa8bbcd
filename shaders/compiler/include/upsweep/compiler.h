#ifndef UPSWEEP_COMPILER_H
#define UPSWEEP_COMPILER_H

/* compiler.hpp, in C99. The rules of upsweep.h apply. */

#include "upsweep/upsweep.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `source` is the operator's GLSL, and `file_name` what `upsweep_last_error()` calls it. */
upsweep_status upsweep_operator_compile(const char* source, const char* file_name,
                                        upsweep_operator** custom);

/* Only for what `upsweep_operator_compile` made. Operations that were created with it live on. */
void upsweep_operator_destroy(upsweep_operator* custom);

#ifdef __cplusplus
}
#endif

#endif
