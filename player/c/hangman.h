/* Plays hangman from a tree file, which it reads in place. C99, MIT licence.
 *
 * It uses no heap, globals, floating point or recursion. Whatever the file's bytes, it reads only
 * offsets below the size given to hangman_open, and every call returns.
 */
#ifndef HANGMAN_H
#define HANGMAN_H

#include <stdint.h>

/* Settings. Change them here or with -D; none changes the layout of hangman_player. */

/* 0 leaves out hangman_guess, and phrases with it. A running game still plays any word. */
#ifndef HANGMAN_PHRASES
#define HANGMAN_PHRASES 1
#endif

/* 0 ignores the fallback table: a word that leaves its tree then gets the commonest letters. */
#ifndef HANGMAN_TABLE
#define HANGMAN_TABLE 1
#endif

/* By default `source` points to the file: in program memory on AVR, and in ordinary memory
 * elsewhere. To keep it anywhere else, define HANGMAN_READ as the name of your own function. */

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
    HANGMAN_BAD_VERSION = -2, /* another version of the format: export the file again */
    HANGMAN_BAD_BOARD = -3,   /* no game could have reached this board */
    HANGMAN_READ_FAILED = -4  /* HANGMAN_READ gave a negative number */
};

/* An open file and one game. The fields are private. A copy is an independent game. */
typedef struct {
    const void *source;
    uint32_t size;      /* 0 unless the file is open */
    uint32_t at;        /* the next bit to read */
    uint32_t node;      /* the first bit of the word's node; 0 once it has left the tree */
    uint32_t known[2];  /* a bit for each letter */
    uint16_t runs;      /* the first bit of the character map */
    uint16_t run_count;
    int8_t error;       /* the first since the game began */
    uint8_t letters;    /* how many the alphabet has; in `cells`, a blank */
    uint8_t width;      /* of a letter, in bits */
    uint8_t inner;      /* whether the node is a question */
    uint8_t odds;       /* of the word's proposal, in fifteenths */
    uint8_t letter;     /* the last guess */
    uint8_t length;
    uint8_t cells[64];
} hangman_player;

/* Opens a file of `size` bytes; call it first. Reads only the head. HANGMAN_OK or an error. */
int hangman_open(hangman_player *player, const void *source, uint32_t size);

/* Reads the whole file and compares its CRC. HANGMAN_OK or an error. Ends a running game. */
int hangman_check(hangman_player *player);

#if HANGMAN_PHRASES
/* The next letter for a board such as "_pp__" or "h_ll_ w_rld", as a Unicode code point; 0 if the
 * board is finished; or an error. Ends a running game.
 *
 * Both strings are UTF-8, with accents composed. `guessed` may be in any order, and need not
 * repeat the letters on the board. Capitals and folded accents play as the file's letters, and
 * any other character parts two words. A word has at most 64 letters, and a board 1,024
 * characters. */
int32_t hangman_guess(hangman_player *player, const char *board, const char *guessed);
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

#ifdef __cplusplus
}
#endif

#endif
