/* driver FILE ALPHABET games|running|boards < LINES: prints the guesses for each secret, or the
 * answer to each "board<TAB>guessed". */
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

static int32_t answer(char *line, char *reply)
{
    char *tab = strchr(line, '\t');
    *tab = 0;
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
    int status = count == 4 ? open_file(arguments[1]) : HANGMAN_BAD_FILE;
    if (status) return puts(status == HANGMAN_BAD_VERSION ? "bad version" : "bad file") < 0;
    alphabet = arguments[2];
    while (fgets(line, sizeof line, stdin)) {
        char reply[300] = "";
        line[strcspn(line, "\n")] = 0;
        if (!strcmp(arguments[3], "running")) status = play_running(line, reply);
#if HANGMAN_PHRASES
        else if (!strcmp(arguments[3], "games")) status = play_boards(line, reply);
        else status = answer(line, reply);
#endif
        puts(status == HANGMAN_BAD_BOARD ? "bad board" : status < 0 ? "bad file" : reply);
    }
    return 0;
}
