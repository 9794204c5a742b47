#include "crc.h"

static uint32_t table32[256];
static uint16_t table16[256];

void crc_init(void) {
  for (uint32_t byte = 0; byte < 256; byte++) {
    uint32_t wide = byte, narrow = byte << 8;
    for (int bit = 0; bit < 8; bit++) {
      wide = (wide >> 1) ^ (wide & 1 ? 0xEDB88320u : 0);
      narrow = (narrow << 1) ^ (narrow & 0x8000 ? 0x8005u : 0);
    }
    table32[byte] = wide;
    table16[byte] = (uint16_t)narrow;
  }
}

uint32_t crc32_of(const uint8_t *bytes, size_t count) {
  uint32_t crc = 0xFFFFFFFFu;
  while (count--) crc = (crc >> 8) ^ table32[(crc ^ *bytes++) & 0xFF];
  return ~crc;
}

uint16_t crc16_of(const uint8_t *bytes, size_t count) {
  uint16_t crc = 0;
  while (count--) crc = (uint16_t)(crc << 8) ^ table16[(crc >> 8) ^ *bytes++];
  return crc;
}
