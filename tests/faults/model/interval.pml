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

/* A word names its writer. A helper's sum may be rounded otherwise than the owner's, so their words
 * make no value together. */
#define BY_OWNER 128
#define BY_HELPER 64
#define FIRST_WORD(writer, value) ((writer) | FIRST(value))
#define END_WORD(writer, value) ((writer) | END(value))
#define HAVE_ONE_WRITER(first_word, end_word) (((first_word) & (end_word) & (BY_OWNER | BY_HELPER)) != 0)
#define DECODE(first_word, end_word) \
    (HAVE_ONE_WRITER(first_word, end_word) -> INTERVAL((first_word) & 7, (end_word) & 7) : WRONG)
#if defined(TRUSTS_ONE_WORD)
#define IS_WHOLE(first_word, end_word) ((end_word) != 0)
#elif defined(MIXES_WRITERS)
#define IS_WHOLE(first_word, end_word) ((first_word) != 0 && (end_word) != 0)
#else
#define IS_WHOLE HAVE_ONE_WRITER
#endif
