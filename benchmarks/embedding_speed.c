/* embedding_speed REPEATS < WORDS: CPU seconds for each guess of running games, answers included. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "hangman.h"

static char words[10000][65];

static long play(hangman_player *player, const char *secret)
{
    unsigned length = (unsigned)strlen(secret);
    long guesses = 0;
    hangman_start(player, length);
    for (int32_t letter; (letter = hangman_next(player)) > 0; guesses++)
        for (unsigned i = 0; i < length; i++)
            if (secret[i] == letter) hangman_reveal(player, i);
    return guesses;
}

int main(int argument_count, char **arguments)
{
    hangman_player player;
    long guesses = 0, count = 0, repeats = argument_count == 2 ? atol(arguments[1]) : 1;
    if (hangman_open(&player, hangman_data, HANGMAN_DATA_SIZE)) return 1;
    while (count < 10000 && scanf("%64s", words[count]) == 1) count++;
    clock_t start = clock();
    for (long repeat = 0; repeat < repeats; repeat++)
        for (long word = 0; word < count; word++) guesses += play(&player, words[word]);
    printf("%ld %g\n", guesses / repeats, (double)(clock() - start) / CLOCKS_PER_SEC / guesses);
    return 0;
}
