/* A value is the interval of inputs it covers: the carry is input 0, and tile t is input t + 1.
 * Only neighbours in the right order combine, so nothing commutes and nothing counts twice.
 * It is published as two words, one for each end of its interval. */

#define INTERVAL(first, end) ((first) * 8 + (end))
#define FIRST(value) ((value) / 8)
#define END(value) ((value) % 8)
#define NOTHING INTERVAL(7, 0)
#define WRONG INTERVAL(7, 7)
#define CARRY INTERVAL(0, 1)
#define TILE_INPUT(tile) INTERVAL((tile) + 1, (tile) + 2)
#define COMBINE(earlier, later) \
    ((earlier) == NOTHING -> (later) : \
     ((later) == NOTHING -> (earlier) : \
      (END(earlier) == FIRST(later) -> INTERVAL(FIRST(earlier), END(later)) : WRONG)))

#define PUBLISHED 128
#define FIRST_WORD(value) (PUBLISHED | FIRST(value))
#define END_WORD(value) (PUBLISHED | END(value))
#define DECODE(first_word, end_word) INTERVAL((first_word) & 7, (end_word) & 7)
#ifdef TRUSTS_ONE_WORD
#define IS_WHOLE(first_word, end_word) (((end_word) & PUBLISHED) != 0)
#else
#define IS_WHOLE(first_word, end_word) (((first_word) & (end_word) & PUBLISHED) != 0)
#endif
