// The product of 4x4 matrices, each stored column by column, with the earlier on the left. Along a
// chain of joints, a scan turns local transforms into world transforms.

struct Value {
    mat4 matrix;
};

Value identity() {
    return Value(mat4(1.0));
}

Value combine(Value earlier, Value later) {
    return Value(earlier.matrix * later.matrix);
}
