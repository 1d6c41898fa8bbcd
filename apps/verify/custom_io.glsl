// Loads and stores that do what the library's own do, so that the same reference judges them. Tests
// put an operator or other macros before this text.

#ifndef Value
#define Value uint
#define FOR_EVERY_OPERATION
#endif

// Where the elements start in each buffer. These are the first and the last word that there can be.
layout(push_constant) uniform Constants {
    uint first_loaded;
    uint unused[6];
    uint first_stored;
};

#ifndef WITHOUT_LOAD
layout(std430, binding = 0) readonly buffer Source {
    Value source[];
};

Value load(uint index) {
    return source[first_loaded + index];
}
#endif

#ifndef WITHOUT_STORE
layout(std430, binding = 1) writeonly buffer Befores {
    Value befores[];
};
layout(std430, binding = 3) writeonly buffer Throughs {
    Value throughs[];
};

void store(uint index, Value before, Value through) {
    befores[first_stored + index] = before;
    throughs[first_stored + index] = through;
}
#endif

#ifdef FOR_EVERY_OPERATION
#ifndef WITHOUT_LOAD
bool keep(uint index) {
    return load(index) != 0u;
}

uint key(uint index) {
    return load(index);
}
#endif

#ifndef WITHOUT_STORE
void store(uint index, uint place) {
    befores[first_stored + place] = index;
}
#endif
#endif
