layout(std430, binding = 0) writeonly buffer Words {
    uint words[];
};
