/* Frames on the host link: 00, COBS(type, sequence, payload, CRC-32), 00. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Under 254 bytes in all, so COBS always adds exactly one. */
enum { LINK_PAYLOAD_MAX = 200, LINK_OVERHEAD = 9, LINK_FRAME_MAX = LINK_PAYLOAD_MAX + LINK_OVERHEAD };

typedef struct {
  uint8_t bytes[LINK_FRAME_MAX - 2];
  size_t count;
  uint16_t errors;
} LinkParser;

typedef struct {
  uint8_t type, sequence;
  const uint8_t *payload; /* valid until the parser's next byte */
  size_t size;
} LinkFrame;

/* Returns true when `byte` completes a sound frame. */
bool link_parse(LinkParser *parser, uint8_t byte, LinkFrame *frame);
/* Writes size + LINK_OVERHEAD bytes, and returns that count. */
size_t link_encode(const LinkFrame *frame, uint8_t *out);
