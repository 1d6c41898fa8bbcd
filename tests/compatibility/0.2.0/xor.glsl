struct Value {
    uint bits;
};
Value identity() {
    return Value(0u);
}
Value combine(Value earlier, Value later) {
    return Value(earlier.bits ^ later.bits);
}
