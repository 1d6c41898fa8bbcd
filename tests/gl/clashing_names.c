/* Some hosts keep function pointers under the functions' own names. A library that called one of
 * these directly would link, and then jump into data. */
/* NOLINTBEGIN(readability-identifier-naming) */
void* glBindBufferRange;
void* glCreateProgram;
void* glDispatchCompute;
void* glGetIntegerv;
void* glGetString;
void* glMemoryBarrier;
void* glUseProgram;
/* NOLINTEND(readability-identifier-naming) */
