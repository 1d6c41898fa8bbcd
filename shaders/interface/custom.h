// Where a kernel finds the buffers and constants of the host's own functions.
//
// A module that holds such functions is compiled with CUSTOM_FUNCTIONS, and with either or both of:
//
//   CUSTOM_LOAD    void custom_load(uint index, out uint words[N])      `load`, `keep` or `key`
//   CUSTOM_STORE   void custom_store(uint index, uint before[N], uint through[N])      in a scan
//                  void custom_store(uint index, uint place)                     in a compaction
//
// The compiler makes them from the host's file, as "custom.glsl".
#ifndef UPSWEEP_INTERFACE_CUSTOM_H
#define UPSWEEP_INTERFACE_CUSTOM_H

// The host's binding 0. The library's own lie below it.
#define UPSWEEP_FIRST_CUSTOM_BINDING 8
// The host's constants take the last two quads of the 128 bytes.
#define UPSWEEP_CUSTOM_CONSTANTS_OFFSET 96

#ifdef CUSTOM_FUNCTIONS
uvec4 custom_constants(const uint quad);
#define UPSWEEP_CUSTOM_FIELD layout(offset = UPSWEEP_CUSTOM_CONSTANTS_OFFSET) uvec4 custom[2];
#define UPSWEEP_CUSTOM_ACCESS                 \
    uvec4 custom_constants(const uint quad) { \
        return constants.custom[quad];        \
    }
#else
#define UPSWEEP_CUSTOM_FIELD
#define UPSWEEP_CUSTOM_ACCESS
#endif

#endif
