// A Value that is one word.

#define WORDS 1
#define INPUT_WORDS 1
#define Value uint

Value unpack(uint words[WORDS]) {
    return words[0];
}

void pack(Value value, out uint words[WORDS]) {
    words[0] = value;
}
