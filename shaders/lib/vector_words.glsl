// Packing for a Value that is a vector of WORDS words.

Value unpack(uint words[WORDS]) {
    Value value;
    [[unroll]] for (uint i = 0u; i < WORDS; ++i) {
        value[i] = words[i];
    }
    return value;
}

void pack(Value value, out uint words[WORDS]) {
    [[unroll]] for (uint i = 0u; i < WORDS; ++i) {
        words[i] = value[i];
    }
}
