/* A value is the stretch of inputs that it covers: the carry is input 0, and tile t is input t + 1.
 * Only neighbours in the right order combine, so nothing commutes and nothing counts twice.
 * A slot has two words, one for each end of its stretch. */

#define STRETCH(first, end) ((first) * 8 + (end))
#define FIRST(value) ((value) / 8)
#define END(value) ((value) % 8)
#define NOTHING STRETCH(7, 0)
#define WRONG STRETCH(7, 7)
#define CARRY STRETCH(0, 1)
#define TILE_INPUT(tile) STRETCH((tile) + 1, (tile) + 2)
#define JOIN(earlier, later) \
    ((earlier) == NOTHING -> (later) : \
     ((later) == NOTHING -> (earlier) : \
      (END(earlier) == FIRST(later) -> STRETCH(FIRST(earlier), END(later)) : WRONG)))

#define POSTED 128
#define FIRST_WORD(value) (POSTED | FIRST(value))
#define END_WORD(value) (POSTED | END(value))
#define DECODE(first_word, end_word) STRETCH((first_word) & 7, (end_word) & 7)
#ifdef TRUSTS_ONE_WORD
#define IS_WHOLE(first_word, end_word) (((end_word) & POSTED) != 0)
#else
#define IS_WHOLE(first_word, end_word) (((first_word) & (end_word) & POSTED) != 0)
#endif
