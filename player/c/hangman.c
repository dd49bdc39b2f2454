/* The player that hangman.h describes. docs/format.md in hangman-treegen is its specification. */
#include "hangman.h"

/* An ESP8266 must let its Wi-Fi stack run every 50 ms or so. Unlike yield, this call is safe in a
 * callback, and does nothing until the interval has passed. */
#ifdef ARDUINO_ARCH_ESP8266
void optimistic_yield(uint32_t interval_us);
#define PAUSE() optimistic_yield(10000)
#else
#define PAUSE() (void)0
#endif

/* These two would copy plain constants into RAM. */
#if defined(__AVR__) || defined(ARDUINO_ARCH_ESP8266)
#ifdef __AVR__
#include <avr/pgmspace.h>
/* The linker puts this before all PROGMEM, so near reads reach it however much of that there is. */
#define IN_FLASH __attribute__((section(".progmem.gcc_tables")))
#else
#include <pgmspace.h>
#define IN_FLASH PROGMEM
#endif
#define FLASH_BYTE(address) pgm_read_byte(address)
#define FLASH_WORD(address) pgm_read_word(address)
#else
#define IN_FLASH
#define FLASH_BYTE(address) (*(address))
#define FLASH_WORD(address) (*(address))
#endif

#ifdef HANGMAN_READ
#define READ(source, at) HANGMAN_READ(source, at)
#else
#define READ(source, at) FLASH_BYTE((const uint8_t *)(source) + (at))
#endif

/* pgm_read_byte reaches 64 KB, and an AVR's code is far smaller with offsets of 16 bits. Damage may
 * wrap one round, which does no harm: each is checked where it is read. */
#if defined(__AVR__) && !defined(HANGMAN_READ)
typedef uint16_t offset;
#define BITS narrow
#define MAX_BYTES 0xf000
#else
typedef uint32_t offset;
#define BITS wide
#define MAX_BYTES 0x10000000
#endif

/* For an AVR's sake. HOT code runs for every decision, where a call would cost more than its work.
 * A function that is kept APART takes less flash than it does inlined, or less stack. */
#ifdef __GNUC__
#define HOT static inline __attribute__((always_inline))
#define APART static __attribute__((noinline))
#else
#define HOT static inline
#define APART static
#endif

enum { VERSION = 3, MAX_LETTERS = 64, MAX_LENGTH = 64, MAX_BOARD = 1024, MAX_SPAN = 4 };
enum { VERSION_AT = 10, CRC_AT = 16, SIZE_AT = 31, LETTERS_AT = 35, LONGEST_AT, RUNS_AT };
enum { TABLE_AT = 39, ROWS_AT = 43, FLAGS_AT = 47, ORDER_AT, RUN_BYTES = 5 };
enum { SPAN_BITS = 15, HAS_ODDS = 16, HAS_PAIRS = 32, IS_MIX = 64 };
enum { CERTAIN = 15, USUAL_ODDS = 9, NO_LETTER = 0xff };

/* Where each group of the model's weights starts. */
enum { MISS = 0, MORE = 20, INNER = 40, IS_FAR = 100, LINK = 120, DIGIT = 140, ODDS = 160 };
enum { SINGLE = 180, PLACE = 228, ASK = 252 };
enum { EVEN = 24, NEUTRAL = 8, MOST_NEAR = 32, MOST_DIGITS = 27 };
enum { NO_NODE, LEAF, NEAR_QUESTION, FAR_QUESTION };
enum { NO_PLACE, ONE_PLACE, ANY_PLACES, NO_EDGE };

/* Reading. An error is kept in the player, and the caller gets zeros, so only loops and the public
 * functions need to look for one. */

static int fail(hangman_player *p, int error)
{
    if (!p->error) p->error = (int8_t)error;
    return p->error;
}

APART void damaged(hangman_player *p)
{
    if (!p->error) p->error = HANGMAN_BAD_FILE;
}

static inline uint_fast8_t byte_at(hangman_player *p, offset at)
{
    if (at >= p->size.BITS) {
        damaged(p);
        return 0;
    }
    int byte = READ(p->source, at);
    if (byte >= 0) return (uint8_t)byte;
    fail(p, HANGMAN_READ_FAILED);
    return 0;
}

static uint32_t number_at(hangman_player *p, offset at, uint_fast8_t bytes)
{
    uint32_t number = 0;
    while (bytes--) number = number << 8 | byte_at(p, at + bytes);
    return number;
}

static offset offset_at(hangman_player *p, offset at)
{
    return (offset)number_at(p, at, 4);
}

/* For the letter order and the model, which hangman_open has found to lie in the file. */
#ifdef HANGMAN_READ
#define index_byte byte_at
#else
#define index_byte(p, at) READ((p)->source, at)
#endif

/* Four-bit numbers are stored in twos, the even one low. */
HOT uint_fast8_t half(uint_fast8_t byte, offset n)
{
#ifdef __AVR__ /* which shifts by a variable only in a loop */
    return n & 1 ? byte >> 4 : byte & 15;
#else
    return byte >> (n * 4 & 4) & 15;
#endif
}

APART uint_fast8_t checked(hangman_player *p, uint_fast8_t letter)
{
    if (letter < p->letters) return letter;
    damaged(p);
    return 0;
}

static inline uint_fast8_t least(uint_fast8_t a, uint_fast8_t b)
{
    return a < b ? a : b;
}

/* Sets of letters */

HOT uint_fast8_t holds(const uint32_t *set, uint_fast8_t letter)
{
    uint_fast8_t byte = ((const uint8_t *)set)[letter >> 3];
#ifdef __AVR__
    if (letter & 4) byte >>= 4;
    if (letter & 2) byte >>= 2;
    if (letter & 1) byte >>= 1;
#else
    byte >>= letter & 7;
#endif
    return byte & 1;
}

static void flip(uint32_t *set, uint_fast8_t letter)
{
    ((uint8_t *)set)[letter >> 3] ^= (uint8_t)(1 << (letter & 7));
}

static uint_fast8_t is_known(const hangman_player *p, uint_fast8_t letter)
{
    return holds(p->known, letter);
}

APART void learn(hangman_player *p, uint_fast8_t letter)
{
    if (!is_known(p, letter)) flip(p->known, letter);
}

APART void forget(hangman_player *p)
{
    p->known[0] = p->known[1] = 0;
    p->error = p->size.BITS ? HANGMAN_OK : HANGMAN_BAD_FILE;
    p->length = 0;
    p->node = NO_NODE;
    p->letter = NO_LETTER;
}

static uint_fast8_t has_blank(const hangman_player *p)
{
    for (uint_fast8_t i = 0; i < p->length; i++)
        if (p->cells[i] == p->letters) return 1;
    return 0;
}

/* The file */

static void find_model(hangman_player *p)
{
    uint_fast8_t longest = byte_at(p, LONGEST_AT);
    p->runs = (uint16_t)(ORDER_AT + p->letters + 4u * longest);
    p->model.BITS = (offset)(2 * (p->runs + RUN_BYTES * (offset)number_at(p, RUNS_AT, 2) + 1));
    uint_fast8_t cells = (uint_fast8_t)(p->letters + 2);
    offset end = p->model.BITS + ASK + 2u * p->letters;
    p->pairs.BITS = 0;
    if (p->flags & HAS_PAIRS) {
        p->pairs.BITS = end;
        end += (unsigned)cells * cells;
    }
    if (longest && (end < p->model.BITS || end / 2 >= p->size.BITS)) damaged(p);
}

int hangman_open(hangman_player *p, const void *source, uint32_t size)
{
    p->source = source;
    p->size.BITS = size <= MAX_BYTES ? (offset)size : 0;
    forget(p);
    /* The signature: a7, "hangman", cc */
    if (number_at(p, 1, 4) != 0x6e6168a7 || number_at(p, 5, 4) != 0x6e616d67
        || byte_at(p, 9) != 0xcc)
        damaged(p);
    if (byte_at(p, VERSION_AT) != VERSION) fail(p, HANGMAN_BAD_VERSION);
    p->letters = (uint8_t)byte_at(p, LETTERS_AT);
    p->flags = (uint8_t)byte_at(p, FLAGS_AT);
    if (offset_at(p, SIZE_AT) != (offset)size || (uint8_t)(p->letters - 1) >= MAX_LETTERS
        || (p->flags & SPAN_BITS) > MAX_SPAN)
        damaged(p);
    find_model(p);
#if HANGMAN_MIX
    p->seed = p->is_seeded = 0;
#else
    if (p->flags & IS_MIX) fail(p, HANGMAN_BAD_VERSION);
#endif
    if (p->error) p->size.BITS = 0;
    return p->error;
}

int hangman_check(hangman_player *p)
{
    uint32_t crc = 0xffffffff;
    forget(p);
    for (offset at = 0; at < p->size.BITS && !p->error; at++) {
        if (!(at & 1023)) PAUSE();
        if (at == CRC_AT) at += 4;
        crc ^= byte_at(p, at);
        for (uint_fast8_t i = 0; i < 8; i++) crc = crc & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
    }
    for (uint_fast8_t i = 4; i--; crc >>= 8)
        if (byte_at(p, CRC_AT + i) != (uint8_t)~crc) damaged(p);
    return p->error;
}

/* Whether there is a run of the character map here. The lives and the model follow the last. */
APART uint_fast8_t is_run(const hangman_player *p, offset at)
{
    return at + 1 < p->model.BITS / 2 && !p->error;
}

/* The code point of a letter, or the error if there has been one. */
static int32_t character(hangman_player *p, uint_fast8_t letter)
{
    for (offset run = p->runs; is_run(p, run); run += RUN_BYTES) {
        unsigned i = (unsigned)letter - byte_at(p, run + 4); /* huge unless the run is of kind 0 */
        if (i >= byte_at(p, run + 3)) continue;
        uint32_t code = number_at(p, run, 3);
        if (code && !p->error) return (int32_t)(code + i);
    }
    damaged(p);
    return p->error;
}

/* A mix */

#if HANGMAN_MIX
/* 16 bits that look unrelated to those for any other number. */
static uint16_t scramble(uint32_t x)
{
    x = (x ^ x >> 16) * 0x7feb352d;
    x = (x ^ x >> 15) * 0x846ca68b;
    return (uint16_t)(x >> 16);
}

void hangman_seed(hangman_player *p, uint32_t seed)
{
    p->seed = seed;
    p->is_seeded = 1;
}

static void draw_afresh(hangman_player *p)
{
    if (!p->is_seeded) p->seed++;
}

/* From a length's directory to the tree that the seed draws. */
static offset drawn_tree(hangman_player *p, offset directory)
{
    uint16_t draw = scramble(p->seed + p->length * (uint32_t)0x9e3779b9);
    offset entry = directory;
    if (!(p->flags & IS_MIX)) return directory;
    while (number_at(p, entry, 2) < draw && !p->error) entry += 6;
    return directory - offset_at(p, entry + 2);
}
#else
#define draw_afresh(p) (void)0
#define drawn_tree(p, tree) (tree)
#endif

/* Decisions */

/* By score, the chance of a no. It has 16 bits here, not 14, so that an AVR need not shift. */
static const uint16_t chances[] IN_FLASH = {
    65528, 65524, 65520, 65512, 65504, 65488, 65472, 65440, 65408, 65344, 65280, 65152, 65024,
    64768, 64512, 64000, 63488, 62464, 61440, 59392, 57344, 53248, 49152, 40960, 32768, 24576,
    16384, 12288, 8192, 6144, 4096, 3072, 2048, 1536, 1024, 768, 512, 384, 256, 256, 256, 256, 256,
    256, 256, 256,
};

APART void start_stream(hangman_player *p, offset at)
{
    p->at.BITS = p->back.BITS = at;
    p->span = 1;
    p->code = 0;
}

static inline uint_fast8_t decide(hangman_player *p, uint_fast8_t score)
{
    if (p->span < 256) {
        uint_fast8_t byte = byte_at(p, p->at.BITS++);
        p->span = (uint16_t)(p->span << 8);
        p->code = (uint16_t)((uint16_t)(p->code << 8) + byte);
    }
    uint16_t no = (uint16_t)((uint32_t)p->span * FLASH_WORD(chances + score) >> 16);
    if (p->code < no) {
        p->span = no;
        return 0;
    }
    p->span = (uint16_t)(p->span - no);
    p->code = (uint16_t)(p->code - no);
    return 1;
}

HOT uint_fast8_t model(hangman_player *p, offset n)
{
    return half((uint_fast8_t)index_byte(p, n >> 1), n);
}

static uint_fast8_t flag(hangman_player *p, uint_fast8_t row, uint_fast8_t i, uint_fast8_t j)
{
    offset first = p->model.BITS + row;
    return decide(p, (uint_fast8_t)(model(p, first + i) + model(p, first + 16 + j) + NEUTRAL));
}

HOT uint_fast8_t score_of(hangman_player *p, unsigned n, uint_fast8_t left, uint_fast8_t x,
                          uint_fast8_t right)
{
    uint_fast8_t score = model(p, p->model.BITS + n), cells = (uint_fast8_t)(p->letters + 2);
    if (!p->pairs.BITS) return (uint_fast8_t)(score + 2 * NEUTRAL);
    score = (uint_fast8_t)(score + model(p, p->pairs.BITS + left * (unsigned)cells + x));
    return (uint_fast8_t)(score + model(p, p->pairs.BITS + right + x * (unsigned)cells));
}

/* Whether a blank of the path takes a letter. If so, it is put there. */
static uint_fast8_t place(hangman_player *p, uint_fast8_t n, uint8_t *cell, uint_fast8_t x)
{
    if (!decide(p, score_of(p, n, cell[-1], x, cell[1]))) return 0;
    *cell = (uint8_t)x;
    return 1;
}

static uint_fast8_t read_letter(hangman_player *p, unsigned n, uint_fast8_t left,
                                uint_fast8_t right)
{
    for (uint_fast8_t i = 0; i < p->letters; i++) {
        uint_fast8_t x = (uint_fast8_t)index_byte(p, ORDER_AT + i);
        if (x >= p->letters) break;
        if (!holds(p->asked, x) && decide(p, score_of(p, n + x, left, x, right))) return x;
    }
    damaged(p);
    return 0;
}

/* A word's tree */

/* Reads a question's letter and odds, or a leaf, whose letters go into the path if it `is_kept`. */
static void read_node(hangman_player *p, uint_fast8_t node, uint_fast8_t is_kept)
{
    uint_fast8_t blank = p->letters;
    if (is_kept) p->node = (uint8_t)node;
    if (node == LEAF) {
        uint8_t *cell = p->path;
        for (uint_fast8_t left = *cell; *++cell <= blank;) {
            left = *cell == blank ? read_letter(p, ASK + (unsigned)blank, left, cell[1]) : *cell;
            if (is_kept) *cell = (uint8_t)left;
        }
        return;
    }
    p->question = (uint8_t)read_letter(p, ASK, blank, blank);
    flip(p->asked, p->question);
    uint_fast8_t n = p->flags & HAS_ODDS ? 1 : 16 + USUAL_ODDS;
    while (n < 16) n = (uint_fast8_t)(2 * n + flag(p, ODDS, n, node == FAR_QUESTION));
    p->odds = n & 15;
}

static void enter_tree(hangman_player *p)
{
    uint_fast8_t length = p->length;
    p->node = NO_NODE;
    if (length > byte_at(p, LONGEST_AT)) return; /* as it is after a failed hangman_open */
    offset tree = offset_at(p, ORDER_AT - 4 + p->letters + 4u * length);
    if (!tree) return;
    start_stream(p, drawn_tree(p, tree));
    p->asked[0] = p->asked[1] = 0;
    uint8_t *cell = p->path, blank = p->letters;
    *cell++ = (uint8_t)(blank + 1);
    while (length--) *cell++ = blank;
    *cell = (uint8_t)(blank + 1);
    read_node(p, flag(p, INNER, 0, 0) ? FAR_QUESTION : LEAF, 1);
}

/* A question whose edges are being read. */
typedef struct {
    uint8_t letter, count, shape;
} question;

/* Takes a question's last pattern out of the path, and puts in its next. Returns that one's kind,
 * and completes the `shape`. */
static uint_fast8_t read_pattern(hangman_player *p, question *q)
{
    uint_fast8_t blank = p->letters, blanks = 0, x = q->letter;
    uint8_t *cell = p->path, *last = cell;
    while (*++cell <= blank) {
        if (*cell == x) *(last = cell) = (uint8_t)blank;
        if (*cell == blank) blanks++;
    }
    q->shape = (uint8_t)(q->shape + least(blanks, 7));
    if (!q->count && flag(p, MISS, q->shape, p->odds == CERTAIN)) return NO_PLACE;
    for (cell = last; q->count < 3 && *++cell <= blank;) {
        uint_fast8_t n = (uint_fast8_t)(SINGLE + 16 * q->count + q->shape);
        if (*cell == blank && place(p, n, cell, x)) return ONE_PLACE;
    }
    if (!flag(p, MORE, q->shape, q->count)) return NO_EDGE;
    uint_fast8_t group = PLACE;
    for (cell = p->path; blanks;) {
        if (*++cell != blank) continue;
        uint_fast8_t n = (uint_fast8_t)(group + least(blanks--, 7));
        if (place(p, n, cell, x) && group < PLACE + 16) group += 8;
    }
    return ANY_PLACES;
}

/* Where a far question's stream starts. */
static offset read_distance(hangman_player *p, uint_fast8_t is_link)
{
    uint_fast8_t digits = 0;
    offset distance = 1;
    while (!p->error && flag(p, DIGIT, least(digits, 15), is_link))
        if (++digits > MOST_DIGITS) damaged(p);
    while (digits--) distance = 2 * distance + decide(p, EVEN);
    offset start = p->back.BITS - distance;
    if (!is_link) p->back.BITS = start;
    return start;
}

/* Whether the path has a letter just where the board has it. */
static uint_fast8_t is_shown(const hangman_player *p, uint_fast8_t letter)
{
    for (uint_fast8_t i = 0; i < p->length; i++)
        if (p->path[i + 1] == letter ? p->cells[i] != letter : p->cells[i] == letter) return 0;
    return 1;
}

/* From a question to the child for what the word shows, or out of the tree. The edges before that
 * one are read and dropped. Meanwhile each question `above` waits as its letter and its count: the
 * path tells where its last pattern was. */
static void follow(hangman_player *p)
{
    uint8_t above[MOST_NEAR];
    uint_fast8_t depth = 0, passed = 0, is_far = p->node == FAR_QUESTION;
    question q = {p->question, 0, 0};
    p->node = NO_NODE;
    while (!p->error) {
        q.shape = is_far && !depth ? 8 : 0;
        uint_fast8_t kind = read_pattern(p, &q), node = LEAF;
        if (kind == NO_EDGE) {
            if (!depth--) return;
            flip(p->asked, q.letter);
            q.letter = above[depth] >> 2;
            q.count = above[depth] & 3;
            continue;
        }
        uint_fast8_t is_wanted = !depth && is_shown(p, q.letter);
        if (flag(p, (uint_fast8_t)(INNER + 20 * kind), q.shape, q.count))
            node = (uint_fast8_t)(NEAR_QUESTION + flag(p, IS_FAR, q.shape, kind));
        if (node == FAR_QUESTION) {
            offset start = read_distance(p, flag(p, LINK, q.shape, kind));
            if (is_wanted) start_stream(p, start);
        }
        if (is_wanted || node != FAR_QUESTION) read_node(p, node, is_wanted);
        if (is_wanted) return;
        q.count = kind == ANY_PLACES ? 3 : q.count ? 2 : 1;
        if (!depth) passed = 0;
        if (++passed > MOST_NEAR) {
            damaged(p);
        } else if (node == NEAR_QUESTION) {
            above[depth++] = (uint8_t)(q.letter << 2 | q.count);
            q.letter = p->question;
            q.count = 0;
        }
    }
}

/* The leaf's letter for the leftmost blank, if the leaf fits the word. */
static uint_fast8_t leaf_letter(hangman_player *p)
{
    uint_fast8_t first = NO_LETTER;
    for (uint_fast8_t i = p->length; i--;) {
        uint_fast8_t letter = p->path[i + 1];
        if (!is_known(p, letter)) {
            first = letter;
            letter = p->letters;
        }
        if (p->cells[i] != letter) return NO_LETTER;
    }
    p->odds = CERTAIN;
    return first;
}

/* Walk past the known letters. Returns the word's proposal and sets `odds`, or NO_LETTER. */
static uint_fast8_t propose(hangman_player *p)
{
    while (p->node && !p->error) {
        if (p->node == LEAF) return leaf_letter(p);
        if (!is_known(p, p->question)) return p->question;
        follow(p);
    }
    return NO_LETTER;
}

/* The fallback */

/* The unknown letter with the highest score, and of equals the commonest. `scores` may be null. */
static uint_fast8_t best_letter(hangman_player *p, const uint32_t *scores)
{
    uint_fast8_t best = NO_LETTER;
    for (uint_fast8_t i = 0; i < p->letters; i++) {
        uint_fast8_t letter = checked(p, byte_at(p, ORDER_AT + i));
        if (is_known(p, letter)) continue;
        if (!scores) return letter;
        if (best == NO_LETTER || scores[letter] > scores[best]) best = letter;
    }
    if (best == NO_LETTER) fail(p, HANGMAN_BAD_BOARD);
    return best;
}

#if HANGMAN_TABLE
/* A window's code with one more cell, which may lie outside the word. */
APART uint32_t extend(const hangman_player *p, uint32_t code, uint8_t position)
{
    uint_fast8_t cell = position < p->length ? p->cells[position] : (uint_fast8_t)(p->letters + 1);
    return code * (p->letters + 2u) + cell;
}

static void add_row(hangman_player *p, offset row, uint8_t *sums)
{
    offset at = offset_at(p, TABLE_AT) + row * ((p->letters + 1u) >> 1);
    for (uint_fast8_t x = 0; x < p->letters; x++)
        sums[x] = (uint8_t)(sums[x] + half(byte_at(p, at + (x >> 1)), x));
}

static void add_windows(hangman_player *p, offset rows, uint8_t blank, uint8_t *sums)
{
    uint8_t span = p->flags & SPAN_BITS;
    for (uint8_t left = 0; left <= span; left++)
        for (uint8_t right = 0; right <= (uint8_t)(span - left); right++) {
            uint8_t cells = (uint8_t)(left + right);
            uint32_t code = cells ? 0 : p->length;
            for (uint8_t i = 1; i <= cells; i++) /* a position before the word wraps round */
                code = extend(p, code, (uint8_t)(i <= left ? blank - i : blank + i - left));
            add_row(p, (offset)((code * 25 + (uint8_t)(left * 5 + right)) % rows), sums);
        }
}

/* 4096 halved for every four of the gap. */
static unsigned weight(uint8_t gap)
{
    unsigned whole = gap & 2 ? (gap & 1 ? 2435 : 2896) : (gap & 1 ? 3444 : 4096);
    return gap < 52 ? whole >> (gap >> 2) : 0;
}

/* Share a blank among the unknown letters. */
static void share(const hangman_player *p, const uint8_t *sums, uint32_t *scores)
{
    uint8_t top = 0;
    uint32_t total = 0;
    for (uint_fast8_t x = 0; x < p->letters; x++)
        if (!is_known(p, x) && sums[x] > top) top = sums[x];
    for (uint_fast8_t x = 0; x < p->letters; x++)
        if (!is_known(p, x)) total += weight((uint8_t)(top - sums[x]));
    if (!total) return;
    uint32_t scale = ((uint32_t)1 << 28) / total;
    for (uint_fast8_t x = 0; x < p->letters; x++)
        if (!is_known(p, x)) scores[x] += weight((uint8_t)(top - sums[x])) * scale >> 16;
}

static void add_shares(hangman_player *p, uint32_t *scores)
{
    offset rows = offset_at(p, ROWS_AT);
    for (uint8_t i = 0; i < p->length && rows && !p->error; i++) {
        if (p->cells[i] != p->letters) continue;
        uint8_t sums[MAX_LETTERS] = {0};
        add_windows(p, rows, i, sums);
        share(p, sums, scores);
    }
}
#endif

static uint_fast8_t fall_back(hangman_player *p)
{
#if HANGMAN_TABLE
    uint32_t scores[MAX_LETTERS] = {0};
    add_shares(p, scores);
    return best_letter(p, scores);
#else
    return best_letter(p, 0);
#endif
}

/* A running game */

int hangman_start(hangman_player *p, unsigned length)
{
    forget(p);
    draw_afresh(p);
    if (length - 1 >= MAX_LENGTH) return fail(p, HANGMAN_BAD_BOARD);
    while (p->length < length) p->cells[p->length++] = p->letters;
    enter_tree(p);
    return p->error;
}

int32_t hangman_next(hangman_player *p)
{
    p->letter = NO_LETTER;
    if (!p->length) return fail(p, HANGMAN_BAD_BOARD);
    if (p->error || !has_blank(p)) return p->error;
    uint_fast8_t letter = propose(p);
    if (letter == NO_LETTER) letter = fall_back(p);
    if (p->error) return p->error;
    learn(p, letter);
    p->letter = (uint8_t)letter;
    return character(p, letter);
}

int hangman_reveal(hangman_player *p, unsigned position)
{
    if (p->letter == NO_LETTER || position >= p->length || p->cells[position] != p->letters)
        return HANGMAN_BAD_BOARD;
    p->cells[position] = p->letter;
    return HANGMAN_OK;
}

#if HANGMAN_PHRASES || HANGMAN_TABLE
int32_t hangman_suspect(hangman_player *p, unsigned position)
{
    if (p->error) return p->error;
    if (position >= p->length) return HANGMAN_BAD_BOARD;
    if (!has_blank(p)) return character(p, p->cells[position]);
    if (p->node != LEAF) return 0;
    for (uint_fast8_t i = 0; i < p->length; i++) {
        uint_fast8_t letter = p->path[i + 1];
        int may_be_hidden = !is_known(p, letter) || letter == p->letter;
        if (p->cells[i] == p->letters ? !may_be_hidden : p->cells[i] != letter) return 0;
    }
    return character(p, p->path[position + 1]);
}
#endif

#if HANGMAN_PHRASES

/* Boards as text */

/* Takes a character from UTF-8 text; at its end, gives 0 and stays there. */
static uint32_t decode(hangman_player *p, const char **text)
{
    uint8_t first = (uint8_t)**text;
    if (first) ++*text;
    if (first < 0x80) return first;
    uint8_t more = first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3;
    uint32_t code = first & 0x3fu >> more;
    for (; more && (**text & 0xc0) == 0x80; more--) code = code << 6 | (*(*text)++ & 0x3f);
    if (more || first < 0xc2 || first > 0xf4) fail(p, HANGMAN_BAD_BOARD);
    return code;
}

APART void add_cell(hangman_player *p, uint_fast8_t cell)
{
    if (p->length == MAX_LENGTH) fail(p, HANGMAN_BAD_BOARD);
    else p->cells[p->length++] = (uint8_t)cell;
}

#if HANGMAN_MARKS
/* The first and last of each range of characters that take no cell. */
static const uint16_t silent[][2] IN_FLASH = {
    {0xad, 0xad}, {0xb7, 0xb7}, {0x300, 0x36f}, {0x483, 0x487}, {0x591, 0x5bd},
    {0x5bf, 0x5bf}, {0x5c1, 0x5c2}, {0x5c4, 0x5c5}, {0x5c7, 0x5c7}, {0x610, 0x61a},
    {0x640, 0x640}, {0x64b, 0x65f}, {0x670, 0x670}, {0x200c, 0x200f}, {0x2060, 0x2060},
    {0xfe00, 0xfe0f}, {0xfeff, 0xfeff},
};

static int is_silent(uint32_t code)
{
    for (uint_fast8_t i = 0; i < sizeof silent / sizeof *silent && code <= 0xffff; i++)
        if ((uint16_t)code <= FLASH_WORD(&silent[i][1]))
            return (uint16_t)code >= FLASH_WORD(&silent[i][0]);
    return 0;
}
#else
#define is_silent(c) 0
#endif

/* Add the cells that a character fills, and learn their letters. Returns 0 if it parts words. */
static uint_fast8_t add_character(hangman_player *p, uint32_t code)
{
    uint8_t before = p->length;
    if (code == '_') {
        add_cell(p, p->letters);
        return 1;
    }
    for (offset run = p->runs; is_run(p, run); run += RUN_BYTES) {
        uint8_t i = (uint8_t)(code - byte_at(p, run)); /* the low byte rules out most runs */
        if (i >= byte_at(p, run + 3) || code - number_at(p, run, 3) != i) continue;
        uint_fast8_t letter = checked(p, (uint_fast8_t)((byte_at(p, run + 4) & 63) + i));
        learn(p, letter);
        add_cell(p, letter);
    }
    return p->length != before || is_silent(code);
}

/* Take the next word into the cells. Returns 0 if there is none, or after an error. */
static uint_fast8_t next_word(hangman_player *p, const char **text)
{
    PAUSE();
    p->length = 0;
    while (**text && !p->error && (add_character(p, decode(p, text)) || !p->length)) continue;
    return p->length && !p->error;
}

static int is_too_long(const char *board)
{
    unsigned characters = 0;
    for (; *board && characters <= MAX_BOARD; board++) characters += (*board & 0xc0) != 0x80;
    return characters > MAX_BOARD;
}

/* Score each word's proposal. Returns whether any is certain. */
static int add_proposals(hangman_player *p, const char *board, uint32_t *scores)
{
    int certain = 0;
    while (next_word(p, &board)) {
        if (!has_blank(p)) continue;
        enter_tree(p);
        uint_fast8_t letter = propose(p);
        if (letter == NO_LETTER) continue;
        scores[letter] += 192u * p->odds;
        if (p->odds != CERTAIN) continue;
        scores[letter] |= (uint32_t)1 << 30; /* more than any sum of odds */
        certain = 1;
    }
    return certain;
}

/* Inlined, its scores would stay on the stack beneath those of fall_back. */
APART int32_t guess_phrase(hangman_player *p, const char *board)
{
    uint32_t scores[MAX_LETTERS] = {0};
    if (!add_proposals(p, board, scores)) {
#if HANGMAN_TABLE
        while (next_word(p, &board)) add_shares(p, scores);
#endif
    }
    return character(p, best_letter(p, scores));
}

static void begin(hangman_player *p, const char *board, const char *guessed)
{
    forget(p);
    for (; *guessed; p->length = 0) add_character(p, decode(p, &guessed));
    if (is_too_long(board)) fail(p, HANGMAN_BAD_BOARD);
}

/* Check a board, and learn its letters. Returns how many words it has, or 0 if it is finished. */
static unsigned learn_board(hangman_player *p, const char *board, const char *guessed)
{
    unsigned words = 0;
    int unfinished = 0;
    begin(p, board, guessed);
    for (; next_word(p, &board); words++) unfinished |= has_blank(p);
    if (!words) fail(p, HANGMAN_BAD_BOARD);
    return unfinished ? words : 0;
}

int32_t hangman_guess(hangman_player *p, const char *board, const char *guessed)
{
    unsigned words = learn_board(p, board, guessed);
    if (!words || p->error) return p->error;
    if (!(p->known[0] | p->known[1])) draw_afresh(p);
    if (words > 1) return guess_phrase(p, board);
    if (next_word(p, &board)) enter_tree(p);
    return hangman_next(p);
}

/* Text for the caller */

typedef struct {
    char *text;
    unsigned size, used;
} output;

/* Adds a character as UTF-8, if that leaves room for the final 0. */
static void encode(hangman_player *p, output *out, uint32_t code)
{
    unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    if (out->size - out->used < more + 2) fail(p, HANGMAN_NO_ROOM);
    if (p->error) return;
    char *text = out->text + out->used;
    out->used += more + 1;
    for (unsigned i = more; i; i--, code >>= 6) text[i] = (char)(0x80 | (code & 0x3f));
    *text = (char)(more ? 0xff80u >> more | code : code);
}

/* Ends the text, which is empty after an error. Returns its length, or the error. */
static int finish(hangman_player *p, output *out)
{
    p->length = 0;
    if (!out->size) return fail(p, HANGMAN_NO_ROOM);
    out->text[p->error ? 0 : out->used] = 0;
    return p->error ? p->error : (int)out->used;
}

int hangman_word(hangman_player *p, const char *board, const char *guessed, char *text,
                 unsigned size)
{
    output out = {text, size, 0};
    learn_board(p, board, guessed);
    for (uint32_t code = 1; code && !p->error;) {
        p->length = 0;
        while ((code = decode(p, &board)) && add_character(p, code)) continue;
        if (has_blank(p)) {
            enter_tree(p);
            propose(p);
        }
        for (uint_fast8_t i = 0; i < p->length; i++) {
            int32_t letter = hangman_suspect(p, i);
            if (letter <= 0) {
                out.used = 0;
                return finish(p, &out);
            }
            encode(p, &out, (uint32_t)letter);
        }
        if (code) encode(p, &out, code);
    }
    return finish(p, &out);
}

int hangman_board(hangman_player *p, const char *secret, const char *guessed, char *text,
                  unsigned size)
{
    output out = {text, size, 0};
    begin(p, secret, guessed);
    const uint32_t low = p->known[0], high = p->known[1];
    for (; *secret && !p->error; p->length = 0) {
        uint32_t code = decode(p, &secret);
        if (code == '_') fail(p, HANGMAN_BAD_BOARD);
        if (!add_character(p, code)) encode(p, &out, code);
        p->known[0] = low; /* the secret's letters have not been guessed */
        p->known[1] = high;
        for (uint_fast8_t i = 0; i < p->length && !p->error; i++)
            encode(p, &out, is_known(p, p->cells[i]) ? (uint32_t)character(p, p->cells[i]) : '_');
    }
    return finish(p, &out);
}

#endif
