// Loads and stores that only read and write, to time what the mechanism costs.

layout(std430, binding = 0) readonly buffer Input {
    uint words[];
};
layout(std430, binding = 1) writeonly buffer Output {
    uint sums[];
};

uint load(uint index) {
    return words[index];
}

uint key(uint index) {
    return words[index];
}

void store(uint index, uint before, uint through) {
    sums[index] = before;
}
