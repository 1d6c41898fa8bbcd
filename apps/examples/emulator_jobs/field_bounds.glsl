// The least and the greatest of one field of some structs.

layout(std430, binding = 0) readonly buffer Draws {
    uint words[];
};
// Both count words.
layout(push_constant) uniform Field {
    uint offset;
    uint stride;
};

struct Value {
    uint least;
    uint greatest;
};

Value identity() {
    return Value(0xFFFFFFFFu, 0u);
}

Value combine(Value earlier, Value later) {
    return Value(min(earlier.least, later.least), max(earlier.greatest, later.greatest));
}

Value load(uint draw) {
    uint field = words[offset + draw * stride];
    return Value(field, field);
}
