/* Plays hangman from a tree file, which it reads in place. C99, MIT licence.
 *
 * It uses no heap, globals, floating point or recursion. Whatever the file's bytes, it reads only
 * offsets below the size given to hangman_open, and every call returns.
 */
#ifndef HANGMAN_H
#define HANGMAN_H

#include <stdint.h>

/* Settings. Change them here or with -D; only HANGMAN_MIX changes hangman_player. */

/* 0 leaves out the functions that take text, and phrases with them. A running game still plays
 * any word. */
#ifndef HANGMAN_PHRASES
#define HANGMAN_PHRASES 1
#endif

/* 0 ignores the fallback table: a word that leaves its tree then gets the commonest letters. */
#ifndef HANGMAN_TABLE
#define HANGMAN_TABLE 1
#endif

/* 1 also plays a mix, a file with several trees for a length. treegen export sets it for one. */
#ifndef HANGMAN_MIX
#define HANGMAN_MIX 0
#endif

/* 1 passes over marks that take no cell, such as Hebrew's points. Otherwise they part words. */
#ifndef HANGMAN_MARKS
#define HANGMAN_MARKS 0
#endif

/* By default `source` points to the file: in PROGMEM on AVR and in the ESP8266's Arduino core, and
 * in ordinary memory elsewhere. To keep it anywhere else, define HANGMAN_READ as the name of your
 * own function. */

#ifdef __cplusplus
extern "C" {
#endif

/* treegen export declares the data here. */

#ifdef HANGMAN_READ
/* The byte at an offset, or a negative number if it cannot be read. */
int HANGMAN_READ(const void *source, uint32_t offset);
#endif

enum {
    HANGMAN_OK = 0,
    HANGMAN_BAD_FILE = -1,    /* truncated, corrupt, or not a tree file */
    HANGMAN_BAD_VERSION = -2, /* another format, or a mix without HANGMAN_MIX: see hangman_open */
    HANGMAN_BAD_BOARD = -3,   /* no game could have reached this board */
    HANGMAN_READ_FAILED = -4, /* HANGMAN_READ gave a negative number */
    HANGMAN_NO_ROOM = -5      /* the text does not fit in `size` bytes */
};

/* The player uses one member, by how much its processor can address. */
typedef union {
    uint32_t wide;
    uint16_t narrow;
} hangman_offset;

/* An open file and one game. The fields are private. A copy is an independent game. */
typedef struct {
    int8_t error;         /* the first since the game began */
    uint8_t letters;      /* how many the alphabet has; in `cells` and `path`, a blank */
    uint8_t flags;        /* of the index */
    uint8_t node;         /* the kind that the word has reached; 0 once it has left the tree */
    uint8_t question;     /* its letter */
    uint8_t odds;         /* of the word's proposal, in fifteenths */
    uint8_t letter;       /* the last guess */
    uint8_t length;
    const void *source;
    uint32_t known[2];    /* a bit for each letter */
    uint32_t asked[2];    /* the same, for the questions on the word's path */
    hangman_offset size;  /* 0 unless the file is open */
    hangman_offset model; /* the coder's weights, in half bytes from the start of the file */
    hangman_offset pairs; /* the same, for pairs of cells; 0 if there are none */
    hangman_offset at;    /* the stream's next byte */
    hangman_offset back;  /* what its far questions count back from */
    uint16_t span, code;
    uint16_t runs;        /* the offset of the character map */
#if HANGMAN_MIX
    uint8_t is_seeded;    /* by the caller */
    uint32_t seed;
#endif
    uint8_t path[66];     /* the word as the tree has revealed it, between two outside cells */
    uint8_t cells[64];    /* the word as the board shows it */
} hangman_player;

/* Opens a file of `size` bytes; call it first. Reads only the head. HANGMAN_OK or an error.
 *
 * After HANGMAN_BAD_VERSION, run `treegen export` on the file: that converts an older one, and
 * writes a player that reads it. */
int hangman_open(hangman_player *player, const void *source, uint32_t size);

/* Reads the whole file and compares its CRC. HANGMAN_OK or an error. Ends a running game. */
int hangman_check(hangman_player *player);

#if HANGMAN_MIX
/* Gives the seed that picks a mix's trees, for every game until the next call. Call it before each
 * game with a random number, and keep that with a stored game.
 *
 * Until it is called, the seed counts up from 0: once for each hangman_start, and for each
 * hangman_guess with no letter known. That varies the games, but alike after every hangman_open. */
void hangman_seed(hangman_player *player, uint32_t seed);
#endif

#if HANGMAN_PHRASES
/* The next letter for a board such as "_pp__" or "h_ll_ w_rld", as a Unicode code point; 0 if the
 * board is finished; or an error. Ends a running game.
 *
 * Both strings are UTF-8, with accents composed. `guessed` may be in any order, and need not
 * repeat the letters on the board. Capitals and folded accents play as the file's letters, and
 * any other character parts two words. A word has at most 64 letters, and a board 1,024
 * characters. */
int32_t hangman_guess(hangman_player *player, const char *board, const char *guessed);

/* The next two write UTF-8 in the file's own letters, and a 0, into the `size` bytes at `text`,
 * which must not overlap the other strings. They return its length in bytes; or an error, with
 * the text empty. Both end a running game. */

/* The suspected word or phrase for a board: known once the board shows it or each of its words is
 * at a leaf. Until then the text is empty. */
int hangman_word(hangman_player *player, const char *board, const char *guessed, char *text,
                 unsigned size);

/* What a referee shows of a secret: "Apple" and "pe" give "_pp_e". A secret has no blanks, and at
 * most 1,024 characters. */
int hangman_board(hangman_player *player, const char *secret, const char *guessed, char *text,
                  unsigned size);
#endif

/* A running game of one word, which keeps its place in the tree:
 *
 *     hangman_start(&player, 5);
 *     while ((letter = hangman_next(&player)) > 0)
 *         for (i = 0; i < 5; i++)
 *             if (secret[i] == letter) hangman_reveal(&player, i);
 */

/* Starts a game with a word of 1 to 64 letters. HANGMAN_OK or an error. */
int hangman_start(hangman_player *player, unsigned length);

/* Makes the next guess: a Unicode code point; 0 if the word is finished; or an error, which it
 * repeats until a new game. If the guess before it was not revealed anywhere, that was a miss. */
int32_t hangman_next(hangman_player *player);

/* Shows the last guess at a position, counted from 0. HANGMAN_OK; or HANGMAN_BAD_BOARD, with
 * nothing changed, if there is no such blank or no guess to show. */
int hangman_reveal(hangman_player *player, unsigned position);

#if HANGMAN_PHRASES || HANGMAN_TABLE
/* The letter at a position of the word that hangman_next has just drawn its guess from, or has
 * found finished: a code point; 0 if it suspects no word; or an error. The game goes on. */
int32_t hangman_suspect(hangman_player *player, unsigned position);
#endif

#ifdef __cplusplus
}
#endif

#endif
