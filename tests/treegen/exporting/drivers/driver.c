/* driver FILE ALPHABET MODE SEED STEP < LINES: prints a line for each secret (games, running,
 * suspects), each "board<TAB>guessed" (boards, words, referee) or each length (draws). SEED may
 * be empty; it rises by STEP with each line. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hangman.h"

enum { MOST = 8192 };

static hangman_player player;
static const char *alphabet;

static int utf8_size(const char *text)
{
    unsigned char first = (unsigned char)*text;
    return first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
}

static char *append(char *text, int32_t code)
{
    int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += strlen(text);
    text[more + 1] = 0;
    for (int i = more; i; i--, code >>= 6) text[i] = (char)(0x80 | (code & 0x3f));
    text[0] = (char)(more ? 0xff80 >> more | code : code);
    return text;
}

static int32_t play_running(const char *secret, char *guessed)
{
    unsigned length = 0;
    int32_t letter;
    for (const char *c = secret; *c; c += utf8_size(c)) length++;
    hangman_start(&player, length);
    while ((letter = hangman_next(&player)) > 0) {
        const char *last = append(guessed, letter), *c = secret;
        for (unsigned i = 0; *c; c += utf8_size(c), i++)
            if (!strncmp(c, last, strlen(last)) && hangman_reveal(&player, i)) exit(2);
    }
    return letter;
}

#if HANGMAN_PHRASES || HANGMAN_TABLE
/* The suspected word, and a comma, at each guess and at the end. */
static int32_t suspects(const char *secret, char *reply)
{
    unsigned length = 0;
    for (const char *c = secret; *c; c += utf8_size(c)) length++;
    hangman_start(&player, length);
    for (;;) {
        char guess[5] = "";
        int32_t letter = hangman_next(&player), suspect;
        for (unsigned i = 0; i < length; i++)
            if ((suspect = hangman_suspect(&player, i)) > 0) append(reply, suspect);
        strcat(reply, ",");
        if (letter <= 0) return letter;
        append(guess, letter);
        for (unsigned i = 0, at = 0; secret[at]; at += (unsigned)utf8_size(secret + at), i++)
            if (!strncmp(secret + at, guess, strlen(guess))) hangman_reveal(&player, i);
    }
}
#endif

#if HANGMAN_PHRASES
static int32_t play_boards(const char *secret, char *guessed)
{
    for (;;) {
        char board[MOST];
        *board = 0;
        for (const char *c = secret; *c; c += utf8_size(c)) {
            char one[5] = {0};
            memcpy(one, c, (size_t)utf8_size(c));
            strcat(board, strstr(alphabet, one) && !strstr(guessed, one) ? "_" : one);
        }
        int32_t letter = hangman_guess(&player, board, guessed);
        if (letter <= 0) return letter;
        append(guessed, letter);
    }
}

static int32_t answer(const char *mode, char *line, char *reply)
{
    char *tab = strchr(line, '\t');
    *tab = 0;
    if (!strcmp(mode, "words")) return hangman_word(&player, line, tab + 1, reply, MOST);
    if (!strcmp(mode, "referee")) return hangman_board(&player, line, tab + 1, reply, MOST);
    int32_t letter = hangman_guess(&player, line, tab + 1);
    if (letter > 0) append(reply, letter);
    return letter;
}
#endif

static int open_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    fseek(file, 0, SEEK_END);
    size_t size = (size_t)ftell(file);
    void *data = malloc(size);
    rewind(file);
    if (fread(data, 1, size, file) != size) exit(2);
    fclose(file);
    int status = hangman_open(&player, data, (uint32_t)size);
    return status ? status : hangman_check(&player);
}

int main(int count, char **arguments)
{
    char line[MOST];
    int status = count == 6 ? open_file(arguments[1]) : HANGMAN_BAD_FILE;
    if (status) return puts(status == HANGMAN_BAD_VERSION ? "bad version" : "bad file") < 0;
    alphabet = arguments[2];
    uint32_t seed = (uint32_t)atoll(arguments[4]), step = (uint32_t)atoll(arguments[5]);
    for (; fgets(line, sizeof line, stdin); seed += step) {
#if HANGMAN_MIX
        if (*arguments[4]) hangman_seed(&player, seed);
#endif
        char reply[4 * MOST] = "";
        line[strcspn(line, "\n")] = 0;
        if (!strcmp(arguments[3], "running")) status = play_running(line, reply);
#if HANGMAN_PHRASES || HANGMAN_TABLE
        else if (!strcmp(arguments[3], "suspects")) status = suspects(line, reply);
#endif
#if HANGMAN_PHRASES
        else if (!strcmp(arguments[3], "games")) status = play_boards(line, reply);
        else status = answer(arguments[3], line, reply);
#endif
        puts(status == HANGMAN_BAD_BOARD ? "bad board" : status < 0 ? "bad file" : reply);
    }
    return 0;
}
