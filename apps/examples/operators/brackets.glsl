// Bracket matching: the bicyclic monoid. An opening bracket is (0, 1), a closing one (1, 0), and
// anything else (0, 0). A text is balanced if its total is (0, 0).

// What is left of a text without its matched pairs: closing brackets, then opening ones.
struct Value {
    uint closing;
    uint opening;
};

Value identity() {
    return Value(0u, 0u);
}

Value combine(Value earlier, Value later) {
    uint matched = min(earlier.opening, later.closing);
    return Value(earlier.closing + (later.closing - matched),
                 (earlier.opening - matched) + later.opening);
}
