// An operator's value over consecutive elements, among which a segment may start.
#ifndef UPSWEEP_COLLECTIVE_ITEM_GLSL
#define UPSWEEP_COLLECTIVE_ITEM_GLSL

#include "operators/element.glsl"

const uint NO_HEAD = 0xFFFFFFFFu;

struct Item {
    // Covers the elements from the last head on.
    Value value;
    // Within a tile, the position of the first run that holds a head.
    uint first_head;
};

#define headless(value) Item(value, NO_HEAD)
#define nothing() headless(identity())
#define has_head(item) (SEGMENTED && (item).first_head != NO_HEAD)

Value continue_with(const Value earlier, const Value later, const bool restart) {
    Value combined = combine(earlier, later);
    if (SEGMENTED) {
        if (restart) {
            combined = later;
        }
    }
    return combined;
}

Item join(const Item earlier, const Item later) {
    return Item(continue_with(earlier.value, later.value, later.first_head != NO_HEAD),
                SEGMENTED ? min(earlier.first_head, later.first_head) : NO_HEAD);
}

Value extend(const Value earlier, const Item later) {
    return continue_with(earlier, later.value, later.first_head != NO_HEAD);
}

// Shared values lie word by word, in planes: no padding, and no bank conflicts at any width.
#define SHARED_VALUES(name, size)                                   \
    shared uint name##_planes[(size)*WORDS];                        \
    void put_##name(uint index, Value value) {                      \
        uint words[WORDS];                                          \
        pack(value, words);                                         \
        FOR_EACH_WORD(name##_planes[i * (size) + index] = words[i]) \
    }                                                               \
    Value get_##name(uint index) {                                  \
        uint words[WORDS];                                          \
        FOR_EACH_WORD(words[i] = name##_planes[i * (size) + index]) \
        return unpack(words);                                       \
    }

#define SHARED_ITEMS(name, size)                                                           \
    SHARED_VALUES(name##_value, size)                                                      \
    shared uint name##_heads[SEGMENTED ? (size) : 1u];                                     \
    void put_##name(uint index, Item item) {                                               \
        put_##name##_value(index, item.value);                                             \
        if (SEGMENTED) {                                                                   \
            name##_heads[index] = item.first_head;                                         \
        }                                                                                  \
    }                                                                                      \
    Item get_##name(uint index) {                                                          \
        return Item(get_##name##_value(index), SEGMENTED ? name##_heads[index] : NO_HEAD); \
    }

#endif
