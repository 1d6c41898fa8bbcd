struct Value {
    uint number;
};

Value identity() {
    return Value(0u);
}

Value combine(Value earlier, Value later) {
    return Value(later.number % 2u == 1u ? later.number : earlier.number);
}
