/* simulator CHIP FIRMWARE.bin < LINES: a serial terminal on a simulated AVR. It sends a line after
 * each one that it receives, except "Solved.", and ends with the deepest stack in bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>

enum { HERTZ = 16000000, CYCLES_PER_BYTE = HERTZ / 800, PATIENCE = 30 * HERTZ };

static int our_turn;

static void receive(avr_irq_t *irq, uint32_t byte, void *unused)
{
    static char line[400];
    static size_t length;
    (void)irq, (void)unused;
    if (byte != '\r' && length < sizeof line - 1) line[length++] = (char)byte;
    if (byte != '\n') return;
    line[length] = 0;
    length = 0;
    printf("> %s", line);
    our_turn = strcmp(line, "Solved.\n") != 0;
}

static avr_t *load(const char *chip, const char *path)
{
    avr_t *avr = avr_make_mcu_by_name(chip);
    FILE *file = fopen(path, "rb");
    uint32_t flags = 0; /* no echo to the console, and no sleeping while the firmware polls */
    if (!avr || !file || avr_init(avr)) exit(2);
    avr->codeend = (uint32_t)fread(avr->flash, 1, avr->flashend + 1, file);
    if (fgetc(file) != EOF) exit(3);
    avr->frequency = HERTZ;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    return avr;
}

int main(int count, char **arguments)
{
    if (count != 3) return 2;
    avr_t *avr = load(arguments[1], arguments[2]);
    avr_irq_t *uart = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), 0);
    avr_irq_register_notify(uart + UART_IRQ_OUTPUT, receive, NULL);
    unsigned lowest = avr->ramend, steady = 0, previous = 0;
    for (avr_cycle_count_t sent = 0; avr->cycle - sent < PATIENCE;) {
        int state = avr_run(avr);
        if (state == cpu_Crashed || state == cpu_Done) return 4;
        /* The pointer is written a byte at a time, so a value counts only once it has settled. */
        unsigned stack = avr->data[R_SPL] | (unsigned)avr->data[R_SPH] << 8;
        steady = stack == previous ? steady + 1 : 0;
        previous = stack;
        if (steady == 3 && stack < lowest) lowest = stack;
        if (!our_turn || avr->cycle - sent < CYCLES_PER_BYTE) continue;
        int byte = getchar();
        if (byte == EOF) return printf("stack %u\n", avr->ramend - lowest) < 0;
        avr_raise_irq(uart + UART_IRQ_INPUT, (uint32_t)byte);
        sent = avr->cycle;
        our_turn = byte != '\n';
    }
    return 5;
}
