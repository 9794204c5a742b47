#pragma once

#include <stddef.h>
#include <stdint.h>

/* Call once, before either CRC. */
void crc_init(void);
/* zlib's, for the host link. */
uint32_t crc32_of(const uint8_t *bytes, size_t count);
/* Dynamixel's: polynomial 0x8005, from zero, not reflected. */
uint16_t crc16_of(const uint8_t *bytes, size_t count);
