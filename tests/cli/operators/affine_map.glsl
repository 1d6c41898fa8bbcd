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
