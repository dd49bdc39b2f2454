/* fuzz FILE SEED ROUNDS: plays damaged copies of a file with arbitrary boards, under sanitizers.
 * With -DHANGMAN_READ=flaky_read, reads also fail or change. Prints how often each result came. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hangman.h"

static uint64_t seed;
static uint32_t size;
static unsigned long letters, results[5];
static int flaky, read_failed;

static uint32_t below(uint32_t limit)
{
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(seed >> 33) % limit;
}

#ifdef HANGMAN_READ
int flaky_read(const void *source, uint32_t offset)
{
    assert(offset < size);
    if (!flaky || below(500)) return ((const uint8_t *)source)[offset];
    if (below(2)) return (int)below(256);
    read_failed = 1;
    return -1;
}
#endif

static int32_t count(int32_t result)
{
    assert(result >= HANGMAN_READ_FAILED);
    assert(!read_failed || result < 0);
    read_failed = 0;
    if (result > 0) letters++;
    else results[-result]++;
    return result;
}

static void damage(uint8_t *data)
{
    for (uint32_t n = size ? below(40) : 0; n; n--) {
        uint32_t at = below(below(60) || size < 300 ? size : 300), kind = below(8);
        uint32_t run = 1 + below(size - at < 400 ? size - at : 400);
        if (kind < 2 && at > 300) memset(data + at, kind ? 0xff : 0, run);
        else data[at] = (uint8_t)below(256);
    }
    if (size > 48 && !below(4)) data[35 + below(13)] = (uint8_t)below(256);
    if (size > 35 && below(8)) /* so that a cut file gets past hangman_open */
        for (int i = 0; i < 4; i++) data[31 + i] = (uint8_t)(size >> 8 * i);
}

static void run_game(hangman_player *player)
{
    unsigned length = below(4) ? 1 + below(9) : below(70), guesses = 0;
#if HANGMAN_MIX
    if (!below(3)) hangman_seed(player, below(1u << 31));
#endif
    count(hangman_start(player, length));
    while (count(hangman_next(player)) > 0) {
        assert(++guesses <= 64);
        for (uint32_t n = below(3); n; n--) hangman_reveal(player, below(length + 2));
#if HANGMAN_PHRASES || HANGMAN_TABLE
        int32_t suspect = hangman_suspect(player, below(length + 2));
        assert(!read_failed || suspect < 0);
#endif
    }
}

#if HANGMAN_PHRASES
/* In a block of exactly its size, so that reading past its end is caught. */
static char *random_text(uint32_t pieces)
{
    static const char *const common[] = {"_", "_", "_", "_", "_", " ", "e", "T", "a", "о", "œ", "😀",
                                         "\u00ad"};
    char text[8192] = "", *end = text;
    for (uint32_t wild = !below(4); pieces; pieces--, end += strlen(end))
        if (wild && !below(6)) *end = (char)(1 + below(255));
        else strcpy(end, common[below(sizeof common / sizeof *common)]);
    return strcpy((char *)malloc(strlen(text) + 1), text);
}

static void ask(hangman_player *player)
{
    char *board = random_text(below(below(50) ? 20 : 1100)), *guessed = random_text(below(9));
    if (!below(20)) memset(board, '_', strlen(board) / 2);
    unsigned room = below(60);
    char *text = (char *)malloc(room);
    int length = (below(2) ? hangman_word : hangman_board)(player, board, guessed, text, room);
    assert(room ? strnlen(text, room) <= (size_t)(length < 0 ? 0 : length) : length < 0);
    assert(length < (int)room && (!read_failed || length < 0));
    read_failed = 0;
    free(text);
    count(hangman_guess(player, board, guessed));
    hangman_reveal(player, below(70)); /* calls out of turn must be safe too */
    hangman_suspect(player, below(70));
    count(hangman_next(player));
    free(board);
    free(guessed);
}
#endif

int main(int argument_count, char **arguments)
{
    static uint8_t original[1 << 20];
    assert(argument_count == 4);
    FILE *file = fopen(arguments[1], "rb");
    uint32_t whole = (uint32_t)fread(original, 1, sizeof original, file);
    fclose(file);
    seed = strtoul(arguments[2], 0, 10);
    for (int round = atoi(arguments[3]); round; round--) {
        hangman_player player;
        size = below(4) ? whole : below(below(2) ? whole : 200);
        uint8_t *data = (uint8_t *)memcpy(malloc(size), original, size);
        damage(data);
        flaky = !below(3);
        memset(&player, (int)below(256), sizeof player);
        count(hangman_open(&player, data, size));
        if (!below(50)) count(hangman_check(&player));
        for (int i = 0; i < 4; i++) {
            run_game(&player);
#if HANGMAN_PHRASES
            ask(&player);
#endif
        }
        free(data);
    }
    printf("%lu", letters);
    for (int i = 0; i < 5; i++) printf(" %lu", results[i]);
    return 0;
}
