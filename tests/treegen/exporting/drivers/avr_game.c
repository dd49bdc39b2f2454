/* Bare AVR firmware: reads an ASCII word from the UART, and writes a running game's guesses. */
#include <avr/io.h>

#include "hangman.h"

static hangman_player player;

static void put(char byte)
{
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}

static char get(void)
{
    loop_until_bit_is_set(UCSR0A, RXC0);
    return UDR0;
}

int main(void)
{
    UCSR0B = _BV(RXEN0) | _BV(TXEN0);
    if (hangman_open(&player, hangman_data, HANGMAN_DATA_SIZE) || hangman_check(&player)) put('!');
    for (;;) {
        char secret[65];
        uint8_t length = 0;
        put('\n');
        while ((secret[length] = get()) != '\n') length++;
        hangman_start(&player, length);
        for (int32_t letter; (letter = hangman_next(&player)) > 0; put((char)letter))
            for (uint8_t i = 0; i < length; i++)
                if (secret[i] == letter) hangman_reveal(&player, i);
    }
}
