layout(std430, binding = 0) readonly buffer Source {
    uint words[];
};
layout(std430, binding = 7) writeonly buffer Target {
    uint results[];
};
layout(push_constant) uniform Constants {
    uint factor;
};

uint load(uint index) {
    return words[index] * factor;
}
bool keep(uint index) {
    return words[index] > factor;
}
uint key(uint index) {
    return words[index] / factor;
}
void store(uint index, uint before, uint through) {
    results[index] = 100u * before + through;
}
void store(uint index, uint place) {
    results[place] = 10u + index;
}
