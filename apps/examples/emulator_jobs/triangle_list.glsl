// Turns fans or strips of u16 indices, with restarts between them, into a list of triangles.

layout(std430, binding = 0) readonly buffer Indices {
    uint pairs[];
};
layout(std430, binding = 1) writeonly buffer List {
    uint list[];
};
layout(push_constant) uniform Draw {
    uint first;
    uint is_fan;
};

const uint restart = 0xFFFFu;

uint vertex(uint i) {
    return pairs[(first + i) / 2u] >> (first + i) % 2u * 16u & 0xFFFFu;
}

// Where the latest fan or strip starts, and the list's length so far.
struct Value {
    uint start;
    uint listed;
};

Value identity() {
    return Value(0u, 0u);
}

Value combine(Value earlier, Value later) {
    return Value(max(earlier.start, later.start), earlier.listed + later.listed);
}

Value load(uint i) {
    if (vertex(i) == restart) {
        return Value(i + 1u, 0u);
    }
    bool ends_triangle = i >= 2u && vertex(i - 1u) != restart && vertex(i - 2u) != restart;
    return Value(0u, ends_triangle ? 3u : 0u);
}

void store(uint i, Value before, Value through) {
    if (through.listed != before.listed) {
        // Every other triangle of a strip is turned, so that all face the same way.
        uint turn = is_fan != 0u ? 0u : (i - before.start) % 2u;
        list[before.listed] = vertex(is_fan != 0u ? before.start : i - 2u + turn);
        list[before.listed + 1u] = vertex(i - 1u - turn);
        list[before.listed + 2u] = vertex(i);
    }
}
