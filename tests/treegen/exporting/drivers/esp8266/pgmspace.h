/* Stands in for the header of the ESP8266's Arduino core, whose linker script keeps .irom.text in
 * flash. Flash can be read only through pgm_read_byte and its kin. */
#include <stdint.h>

#define PROGMEM __attribute__((section(".irom.text")))
uint8_t pgm_read_byte(const void *address);
uint16_t pgm_read_word(const void *address);
