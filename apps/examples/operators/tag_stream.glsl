// The tags of a vector drawing, one word each. An exclusive scan tells each tag where its points
// lie, which path it belongs to, and which style was set before it.

struct Value {
    uint points;
    uint paths;
    uint style;
};

// Bits 0 and 1 count the tag's points, bit 2 ends a path, and bits 8 to 31 set a style unless 0.
Value lift(uint tag) {
    return Value(tag & 3u, (tag >> 2u) & 1u, tag >> 8u);
}

Value identity() {
    return Value(0u, 0u, 0u);
}

Value combine(Value earlier, Value later) {
    return Value(earlier.points + later.points, earlier.paths + later.paths,
                 later.style != 0u ? later.style : earlier.style);
}
