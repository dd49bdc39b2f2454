/* What hangman.h promises about errors and copies. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "hangman.h"

int main(void)
{
    hangman_player p, copy;
    assert(hangman_open(&p, hangman_data, HANGMAN_DATA_SIZE - 1) == HANGMAN_BAD_FILE);
    assert(hangman_check(&p) == HANGMAN_BAD_FILE && hangman_start(&p, 5) == HANGMAN_BAD_FILE);
    assert(hangman_guess(&p, "___", "") == HANGMAN_BAD_FILE);

    assert(hangman_open(&p, hangman_data, HANGMAN_DATA_SIZE) == HANGMAN_OK);
    assert(hangman_next(&p) == HANGMAN_BAD_BOARD);
    assert(hangman_start(&p, 0) == HANGMAN_BAD_BOARD && hangman_start(&p, 65) == HANGMAN_BAD_BOARD);
    assert(hangman_guess(&p, "_\xff_", "") == HANGMAN_BAD_BOARD);
    assert(hangman_guess(&p, "__\xe2\x82", "") == HANGMAN_BAD_BOARD);
    assert(hangman_guess(&p, "___", "\x80") == HANGMAN_BAD_BOARD);

    char text[6];
    assert(hangman_board(&p, "Apple", "pe", text, 6) == 5 && !strcmp(text, "_pp_e"));
    assert(hangman_board(&p, "Apple", "pe", text, 5) == HANGMAN_NO_ROOM && !*text);
    assert(hangman_word(&p, "A-ok", "", text, 5) == 4 && !strcmp(text, "a-ok"));
    assert(hangman_word(&p, "A-ok", "", text, 4) == HANGMAN_NO_ROOM && !*text);
    assert(hangman_word(&p, "a _____", "", text, 6) == 0 && !*text);
    assert(hangman_word(&p, "_____", "", 0, 0) == HANGMAN_NO_ROOM);
    assert(hangman_start(&p, 2) == HANGMAN_OK && hangman_suspect(&p, 2) == HANGMAN_BAD_BOARD);

    assert(hangman_start(&p, 2) == HANGMAN_OK && hangman_reveal(&p, 0) == HANGMAN_BAD_BOARD);
    assert(hangman_next(&p) > 0 && hangman_reveal(&p, 2) == HANGMAN_BAD_BOARD);
    assert(hangman_reveal(&p, 0) == HANGMAN_OK && hangman_reveal(&p, 0) == HANGMAN_BAD_BOARD);
    copy = p;
    assert(hangman_reveal(&p, 1) == HANGMAN_OK && hangman_next(&p) == 0 && hangman_next(&p) == 0);
    assert(hangman_next(&copy) > 0);
    return puts("ok") < 0;
}
