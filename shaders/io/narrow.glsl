// Items of 8 or 16 bits, which lie packed in a buffer's words. `bits` may be 32 as well.
#ifndef UPSWEEP_IO_NARROW_GLSL
#define UPSWEEP_IO_NARROW_GLSL

#define items_in_word(bits) (32u / (bits))
#define item_mask(bits) (~0u >> (32u - (bits)))
#define word_of_item(item, bits) ((item) / items_in_word(bits))
#define shift_of_item(item, bits) ((item) % items_in_word(bits) * (bits))

// The item lies in the low bits, below some of its neighbours.
#define load_item_unmasked(words, item, bits) \
    (words[word_of_item(item, bits)] >> shift_of_item(item, bits))
#define load_item(words, item, bits) (load_item_unmasked(words, item, bits) & item_mask(bits))

// Other threads may be storing to the same word. The view is `readwrite`, and `value` has no bit
// above the item's.
#define store_item(words, item, bits, value)                                             \
    if ((bits) == 32u) {                                                                 \
        words[item] = (value);                                                           \
    } else {                                                                             \
        atomicAnd(words[word_of_item(item, bits)],                                       \
                  ~(item_mask(bits) << shift_of_item(item, bits)));                      \
        atomicOr(words[word_of_item(item, bits)], (value) << shift_of_item(item, bits)); \
    }

#endif
