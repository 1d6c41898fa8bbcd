// Products modulo a prime, by doubling: a loop whose length depends on the data.
struct Value {
    uint number;
};

const uint prime = 1000000007u;

Value identity() {
    return Value(1u);
}

Value combine(Value earlier, Value later) {
    uint product = 0u;
    uint addend = earlier.number;
    for (uint bits = later.number; bits != 0u; bits >>= 1u) {
        product = (product + addend * (bits & 1u)) % prime;
        addend = 2u * addend % prime;
    }
    return Value(product);
}
