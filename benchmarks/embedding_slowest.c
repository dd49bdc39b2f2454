/* For each ASCII word that it reads, writes what the slowest guess of its game costs: in a running
 * game, then from the board alone. On an AVR that is in units of 1,024 cycles, over the UART.
 * Elsewhere, with -DHANGMAN_READ=counted_read, it is in bytes read. */
#include <stdio.h>
#include <string.h>

#include "hangman.h"

#ifdef __AVR__
#include <avr/io.h>
#define cost TCNT1

static int put(char byte, FILE *unused)
{
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
    return 0;
}

static int get(FILE *unused)
{
    loop_until_bit_is_set(UCSR0A, RXC0);
    return UDR0;
}
#else
static unsigned cost;

int counted_read(const void *source, uint32_t offset)
{
    cost++;
    return ((const uint8_t *)source)[offset];
}
#endif

int main(void)
{
    hangman_player running, stateless;
    char secret[66], board[66];
#ifdef __AVR__
    UCSR0B = _BV(RXEN0) | _BV(TXEN0);
    TCCR1B = _BV(CS12) | _BV(CS10);
    fdevopen(put, get);
    puts("");
#endif
    if (hangman_open(&running, hangman_data, HANGMAN_DATA_SIZE)) return 1;
    stateless = running;
    while (fgets(secret, sizeof secret, stdin)) {
        unsigned length = strcspn(secret, "\n"), slowest[2] = {0, 0};
        char guessed[65] = "";
        memset(board, '_', length);
        board[length] = 0;
        hangman_start(&running, length);
        for (char *last = guessed; strchr(board, '_'); last++) {
            for (int way = 0; way < 2; way++) {
                unsigned start = cost;
                int32_t letter
                    = way ? hangman_guess(&stateless, board, guessed) : hangman_next(&running);
                unsigned spent = cost - start;
                if (letter <= 0) return 1;
                if (spent > slowest[way]) slowest[way] = spent;
                if (way) *last = (char)letter;
            }
            for (unsigned i = 0; i < length; i++)
                if (secret[i] == *last && !hangman_reveal(&running, i)) board[i] = *last;
        }
        printf("%u %u\n", slowest[0], slowest[1]);
    }
    return 0;
}
