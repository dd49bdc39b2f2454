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

#if defined(HANGMAN_READ)
#define READ(source, offset) HANGMAN_READ(source, offset)
#elif defined(__AVR__) || defined(ARDUINO_ARCH_ESP8266)
#ifdef __AVR__
#include <avr/pgmspace.h>
#else
#include <pgmspace.h>
#endif
#define READ(source, offset) pgm_read_byte((const uint8_t *)(source) + (offset))
#else
#define READ(source, offset) (((const uint8_t *)(source))[offset])
#endif

enum { VERSION = 1, MAX_LETTERS = 64, MAX_LENGTH = 64, MAX_BOARD = 1024, MAX_SPAN = 4 };
enum { VERSION_AT = 10, CRC_AT = 16, CRC_FROM = 20, INDEX_AT = 31, TABLE_AT = 39, ORDER_AT = 48 };
enum { LONGEST_AT = INDEX_AT + 5, RUN_BITS = 40, CERTAIN = 15, NO_LETTER = 0xff };
enum { MIX_VERSION = 2 };

/* Set in a cell that the tree has revealed, so that later patterns have no bit for it. */
enum { PASSED = 0x80 };

/* Reading. An error is kept in the player, and the caller gets zeros, so only loops and the public
 * functions need to look for one. */

static int fail(hangman_player *p, int error)
{
    if (!p->error) p->error = (int8_t)error;
    return p->error;
}

/* The next `count` bits, up to 24. The file must hold four bytes from there on, as a sound one
 * does, since the key of its metadata comes after everything that a player reads. */
static inline uint32_t take(hangman_player *p, uint_fast8_t count)
{
    uint32_t offset = p->at >> 3, bits = 0;
    uint_fast8_t shift = p->at & 7;
    if (offset + 4 > p->size) {
        fail(p, HANGMAN_BAD_FILE);
        return 0;
    }
#if defined(HANGMAN_READ) || defined(__OPTIMIZE_SIZE__)
    for (uint_fast8_t i = (uint_fast8_t)((shift + count + 7) >> 3); i--;) {
        int byte = READ(p->source, offset + i);
        if (byte < 0) {
            fail(p, HANGMAN_READ_FAILED);
            return 0;
        }
        bits = bits << 8 | (uint8_t)byte;
    }
#else
    const uint8_t *bytes = (const uint8_t *)p->source + offset; /* compilers make this one load */
    bits = READ(bytes, 0) | (uint32_t)READ(bytes, 1) << 8 | (uint32_t)READ(bytes, 2) << 16
        | (uint32_t)READ(bytes, 3) << 24;
#endif
    p->at += count;
    return bits >> shift & (((uint32_t)1 << count) - 1);
}

/* The next `count` bits, from 16 to 32. */
static uint32_t take_long(hangman_player *p, uint_fast8_t count)
{
    uint32_t low = take(p, 16);
    return low | take(p, (uint_fast8_t)(count - 16)) << 16;
}

static uint_fast8_t byte_at(hangman_player *p, uint32_t offset)
{
    p->at = 8 * offset;
    return (uint_fast8_t)take(p, 8);
}

static inline uint_fast8_t checked(hangman_player *p, uint_fast8_t letter)
{
    if (letter < p->letters) return letter;
    fail(p, HANGMAN_BAD_FILE);
    return 0;
}

static inline uint_fast8_t take_letter(hangman_player *p)
{
    return checked(p, (uint_fast8_t)take(p, p->width));
}

static inline int is_known(const hangman_player *p, uint_fast8_t letter)
{
    return ((const uint8_t *)p->known)[letter >> 3] >> (letter & 7) & 1;
}

static void learn(hangman_player *p, uint_fast8_t letter)
{
    ((uint8_t *)p->known)[letter >> 3] |= (uint8_t)(1 << (letter & 7));
}

static void forget(hangman_player *p)
{
    p->known[0] = p->known[1] = 0;
    p->error = p->size ? HANGMAN_OK : HANGMAN_BAD_FILE;
    p->length = 0;
    p->letter = NO_LETTER;
}

static int has_blank(const hangman_player *p)
{
    for (uint_fast8_t i = 0; i < p->length; i++)
        if (p->cells[i] == p->letters) return 1;
    return 0;
}

/* The file */

int hangman_open(hangman_player *p, const void *source, uint32_t size)
{
    p->source = source;
    p->size = size <= (uint32_t)1 << 28 ? size : 0;
    forget(p);
    p->at = 8; /* the signature: a7, "hangman", cc */
    if (take(p, 24) != 0x6168a7 || take(p, 24) != 0x6d676e || take(p, 24) != 0xcc6e61)
        fail(p, HANGMAN_BAD_FILE);
#if HANGMAN_MIX
    uint32_t version = take(p, 8);
    if (version != VERSION && version != MIX_VERSION) fail(p, HANGMAN_BAD_VERSION);
    p->is_mix = version == MIX_VERSION;
    p->seed = p->is_seeded = 0;
#else
    if (take(p, 8) != VERSION) fail(p, HANGMAN_BAD_VERSION);
#endif
    p->at = 8 * INDEX_AT;
    uint32_t stated = take_long(p, 32);
    p->letters = (uint8_t)take(p, 8);
    p->runs = (uint16_t)(8 * (ORDER_AT + p->letters + 4 * (unsigned)take(p, 8)));
    p->run_count = (uint16_t)take(p, 16);
    if (stated != size || p->letters - 1u >= MAX_LETTERS) fail(p, HANGMAN_BAD_FILE);
    for (p->width = 1; 1 << p->width < p->letters;) p->width++;
    if (p->error) p->size = 0;
    return p->error;
}

int hangman_check(hangman_player *p)
{
    uint32_t crc = 0xffffffff, stated = 0;
    forget(p);
    for (uint32_t offset = CRC_AT; offset < p->size && !p->error; offset++) {
        if (!(offset & 1023)) PAUSE();
        int byte = READ(p->source, offset);
        if (byte < 0) return fail(p, HANGMAN_READ_FAILED);
        if (offset < CRC_FROM) {
            stated = stated << 8 | (uint8_t)byte;
            continue;
        }
        crc ^= (uint8_t)byte;
        for (uint_fast8_t i = 0; i < 8; i++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc == stated ? p->error : fail(p, HANGMAN_BAD_FILE);
}

/* The code point of a letter, or the error if there has been one. */
static int32_t character(hangman_player *p, uint_fast8_t letter)
{
    p->at = p->runs;
    for (unsigned run = p->run_count; run && !p->error; run--) {
        uint32_t code = take(p, 24);
        unsigned rest = (unsigned)take(p, 16);
        unsigned offset = letter - (rest >> 8); /* huge unless the run is of kind 0 */
        if (offset < (rest & 0xff) && code && !p->error) return (int32_t)(code + offset);
    }
    return fail(p, HANGMAN_BAD_FILE);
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
static void choose_tree(hangman_player *p)
{
    uint32_t directory = p->at;
    uint16_t draw = scramble(p->seed + p->length * (uint32_t)0x9e3779b9);
    if (!p->is_mix) return;
    while (take(p, 16) < draw && !p->error) p->at += 32;
    p->at = directory + 8 * take_long(p, 32);
}

/* If the question at `at` is a link, on to the one that it stands for. */
static void follow_link(hangman_player *p)
{
    uint32_t question = p->at;
    if (p->is_mix && !(take(p, (uint_fast8_t)(p->width + 5)) >> p->width)) {
        question = take(p, 24);
        question += p->at;
    }
    p->at = question;
}
#else
#define draw_afresh(p) (void)0
#define choose_tree(p) (void)0
#define follow_link(p) (void)0
#endif

/* A word's tree */

static void enter_tree(hangman_player *p)
{
    p->node = 0;
    if (p->length > byte_at(p, LONGEST_AT)) return;
    p->at = 8 * (ORDER_AT + p->letters + 4 * (p->length - 1u));
    p->at = 8 * take_long(p, 32);
    if (!p->at) return;
    choose_tree(p);
    p->inner = (uint8_t)take(p, 1);
    p->node = p->at;
}

/* Where the word shows a letter, among the tree's blanks, in pieces of 16 bits. Returns how many
 * blanks there were. */
static uint_fast8_t pattern_of(hangman_player *p, uint_fast8_t letter, uint16_t *pattern)
{
    uint_fast8_t blanks = 0;
    for (uint_fast8_t i = 0; i < p->length; i++) {
        uint_fast8_t cell = p->cells[i];
        unsigned hit = cell == letter;
        if (cell & PASSED) continue;
        if (!(blanks & 15)) pattern[blanks >> 4] = 0;
        pattern[blanks >> 4] |= (uint16_t)(hit << (blanks & 15));
        p->cells[i] = (uint8_t)(cell | hit * PASSED);
        blanks++;
    }
    return blanks;
}

static inline uint32_t take_size(hangman_player *p)
{
    uint_fast8_t size_class = (uint_fast8_t)take(p, 2);
    return size_class == 3 ? take_long(p, 31) : take(p, (uint_fast8_t)(5 + (2 << size_class)));
}

/* From a question's `has_edges` bit to the child for what the word shows, or out of the tree.
 * A position that was read is below 2^31, as is a size, so `at` cannot wrap round. */
static void follow(hangman_player *p, uint_fast8_t letter)
{
    uint16_t wanted[MAX_LENGTH / 16];
    uint_fast8_t blanks = pattern_of(p, letter, wanted);
    p->node = 0;
    for (uint_fast8_t tag = take(p, 1) ? 0 : 2; tag < 2 && !p->error;) {
        unsigned differs = 0;
        uint_fast8_t hidden = blanks;
        tag = (uint_fast8_t)take(p, 2); /* `inner`, then `last` */
        for (uint_fast8_t i = 0; i < blanks; i += 16) {
            unsigned bits = (unsigned)take(p, (uint_fast8_t)(blanks - i < 16 ? blanks - i : 16));
            differs |= bits ^ wanted[i >> 4];
            for (; bits && !tag; bits &= bits - 1) hidden--;
        }
        uint32_t size = tag == 1 ? take_size(p) : (unsigned)(hidden * p->width);
        if (!differs) {
            p->inner = tag & 1;
            p->node = p->at;
            return;
        }
        p->at += size;
    }
}

/* The leaf's letter for the leftmost blank, if the leaf fits the word. */
static uint_fast8_t leaf_letter(hangman_player *p)
{
    uint_fast8_t first = NO_LETTER;
    for (uint_fast8_t i = 0; i < p->length; i++) {
        if (p->cells[i] & PASSED) continue;
        uint_fast8_t letter = take_letter(p);
        int known = is_known(p, letter);
        if (p->cells[i] != (known ? letter : p->letters)) return NO_LETTER;
        if (!known && first == NO_LETTER) first = letter;
    }
    p->odds = CERTAIN;
    return first;
}

/* Walk past the known letters. Returns the word's proposal and sets `odds`, or NO_LETTER. */
static uint_fast8_t propose(hangman_player *p)
{
    while (p->node && !p->error) {
        p->at = p->node;
        if (!p->inner) return leaf_letter(p);
        follow_link(p);
        uint_fast8_t letter = take_letter(p);
        p->odds = (uint8_t)take(p, 4);
        if (!is_known(p, letter)) return letter;
        follow(p, letter);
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
typedef struct {
    uint32_t offset, rows;
    uint8_t span;
} table;

/* A window's code with one more cell, which may lie outside the word. */
static uint32_t extend(const hangman_player *p, uint32_t code, int position)
{
    int inside = position >= 0 && position < p->length;
    unsigned cell = inside ? p->cells[position] & (PASSED - 1u) : p->letters + 1u;
    return code * (p->letters + 2u) + cell;
}

static void add_row(hangman_player *p, const table *t, uint32_t key, uint8_t *sums)
{
    p->at = 8 * (t->offset + key % t->rows * ((p->letters + 1u) >> 1));
    for (uint_fast8_t x = 0; x < p->letters; x++) sums[x] = (uint8_t)(sums[x] + take(p, 4));
}

static void add_windows(hangman_player *p, const table *t, int blank, uint8_t *sums)
{
    uint32_t before = 0;
    for (uint8_t left = 0; left <= t->span; left++) {
        uint32_t code = before = left ? extend(p, before, blank - left) : 0;
        for (uint8_t right = 0; left + right <= t->span; right++) {
            if (right) code = extend(p, code, blank + right);
            add_row(p, t, (left || right ? code : p->length) * 25 + left * 5u + right, sums);
        }
    }
}

/* 4096 halved for every four of the gap. A table would take RAM on AVR. */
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
    table t;
    p->at = 8 * TABLE_AT;
    t.offset = take_long(p, 32);
    t.rows = take_long(p, 32);
    t.span = (uint8_t)take(p, 8);
    if (t.span > MAX_SPAN) fail(p, HANGMAN_BAD_FILE);
    for (uint8_t i = 0; i < p->length && t.rows && !p->error; i++) {
        if (p->cells[i] != p->letters) continue;
        uint8_t sums[MAX_LETTERS] = {0};
        add_windows(p, &t, i, sums);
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
    uint_fast8_t found = p->cells[position] & (PASSED - 1);
    if (has_blank(p)) {
        if (!p->node || p->inner) return 0;
        p->at = p->node;
        for (uint_fast8_t i = 0; i < p->length; i++) {
            if (p->cells[i] & PASSED) continue;
            uint_fast8_t letter = take_letter(p);
            int may_be_hidden = !is_known(p, letter) || letter == p->letter;
            if (p->cells[i] == p->letters ? !may_be_hidden : p->cells[i] != letter) return p->error;
            if (i == position) found = letter;
        }
    }
    return character(p, found);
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

static void add_cell(hangman_player *p, uint_fast8_t cell)
{
    if (p->length == MAX_LENGTH) fail(p, HANGMAN_BAD_BOARD);
    else p->cells[p->length++] = (uint8_t)cell;
}

#if HANGMAN_MARKS
static int within(uint32_t code, uint32_t first, uint32_t last)
{
    return code - first <= last - first;
}

/* Whether a character takes no cell. A table would take RAM on AVR. */
static int is_silent(uint32_t c)
{
    int is_hebrew_punctuation = c == 0x5be || c == 0x5c0 || c == 0x5c3 || c == 0x5c6;
    return c == 0xad || c == 0xb7 || within(c, 0x300, 0x36f) || within(c, 0x483, 0x487)
        || (within(c, 0x591, 0x5c7) && !is_hebrew_punctuation)
        || within(c, 0x610, 0x61a) || c == 0x640 || within(c, 0x64b, 0x65f) || c == 0x670
        || within(c, 0x200c, 0x200f) || c == 0x2060 || within(c, 0xfe00, 0xfe0f) || c == 0xfeff;
}
#else
#define is_silent(c) 0
#endif

/* Add the cells that a character fills, and learn their letters. Returns 0 if it parts words. */
static int add_character(hangman_player *p, uint32_t code)
{
    uint8_t before = p->length;
    if (code == '_') add_cell(p, p->letters);
    p->at = p->runs;
    for (unsigned run = p->run_count; run && !p->error; run--) {
        uint32_t offset = code - take(p, 24);
        unsigned rest = (unsigned)take(p, 16);
        if (offset >= (rest & 0xff)) continue;
        uint_fast8_t letter = checked(p, (uint_fast8_t)((rest >> 8 & 63) + offset));
        learn(p, letter);
        add_cell(p, letter);
    }
    return p->length != before || is_silent(code);
}

/* Take the next word into the cells. Returns 0 if there is none, or after an error. */
static int next_word(hangman_player *p, const char **text)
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

#ifdef __GNUC__
__attribute__((noinline)) /* or its scores would stay on the stack beneath those of fall_back */
#endif
static int32_t guess_phrase(hangman_player *p, const char *board)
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
