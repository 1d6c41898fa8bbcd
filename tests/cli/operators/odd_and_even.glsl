struct Value {
    uint odd;
    uint even;
};
Value identity() {
    return Value(0u, 0u);
}
Value combine(Value earlier, Value later) {
    return Value(earlier.odd + later.odd, earlier.even + later.even);
}
Value lift(uint word) {
    return Value(word & 1u, ~word & 1u);
}
