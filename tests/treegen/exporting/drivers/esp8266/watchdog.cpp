// Runs Console.ino with the serial port on stdin and stdout, under two rules of an ESP8266: the
// data reads as zeros except through pgm_read_byte, and a sketch that does not yield is reset.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "hangman.h"

enum { STEPS_BETWEEN_YIELDS = 20000, POLLS_BETWEEN_LINES = 3 * STEPS_BETWEEN_YIELDS };

static uint8_t flash[HANGMAN_DATA_SIZE];
const uint8_t hangman_data[HANGMAN_DATA_SIZE] = {};
static long steps;

static void step()
{
    if (++steps > STEPS_BETWEEN_YIELDS) std::exit(std::fputs("watchdog reset", stderr) + 1);
}

static void yield() { steps = 0; }
extern "C" void optimistic_yield(uint32_t) { yield(); }

extern "C" uint8_t pgm_read_byte(const void *address)
{
    step();
    return flash[static_cast<const uint8_t *>(address) - hangman_data];
}

extern "C" uint16_t pgm_read_word(const void *address)
{
    return *static_cast<const uint16_t *>(address);
}

static struct {
    long waiting = POLLS_BETWEEN_LINES;
    void begin(int) {}
    explicit operator bool() { return true; }
    void print(const char *text) { std::fputs(text, stdout); }
    void println(const char *text)
    {
        if (std::puts(text), std::strstr(text, "tree file")) std::exit(1);
    }
    int read()
    {
        step();
        if (waiting && waiting--) return -1;
        int byte = std::getchar();
        if (byte == EOF) std::exit(0);
        if (byte == '\n') waiting = POLLS_BETWEEN_LINES;
        return byte;
    }
} Serial;

#define F(text) text
#include "Console.ino"

int main(int, char **arguments)
{
    if (!std::fread(flash, sizeof flash, 1, std::fopen(arguments[1], "rb"))) return 1;
    for (setup();; yield()) loop();
}
