// The maps x -> scale * x + shift, modulo 2^32. The earlier map is applied first, so a scan runs
// a linear recurrence, such as a linear congruential generator.

// [operator]
struct Value {
    uint scale;
    uint shift;
};

Value identity() {
    return Value(1u, 0u);
}

Value combine(Value earlier, Value later) {
    return Value(earlier.scale * later.scale, earlier.shift * later.scale + later.shift);
}
// [/operator]
