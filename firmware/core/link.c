#include "link.h"

#include "crc.h"

enum { HEADER_SIZE = 2, CRC_SIZE = 4 };

/* In place: each code byte gives the distance to the next, and stands for a zero. */
static bool undo_cobs(uint8_t *bytes, size_t count) {
  size_t at = 0;
  while (at < count) {
    size_t distance = bytes[at];
    bytes[at] = 0;
    at += distance;
  }
  return at == count;
}

bool link_parse(LinkParser *parser, uint8_t byte, LinkFrame *frame) {
  if (byte) {
    if (parser->count < sizeof parser->bytes) parser->bytes[parser->count] = byte;
    if (parser->count <= sizeof parser->bytes) parser->count++;
    return false;
  }
  size_t count = parser->count;
  parser->count = 0;
  if (!count) return false;
  if (count > HEADER_SIZE + CRC_SIZE && count <= sizeof parser->bytes && undo_cobs(parser->bytes, count)) {
    const uint8_t *body = parser->bytes + 1;
    size_t checked = count - 1 - CRC_SIZE;
    uint32_t crc;
    __builtin_memcpy(&crc, body + checked, CRC_SIZE);
    if (crc == crc32_of(body, checked)) {
      *frame = (LinkFrame){body[0], body[1], body + HEADER_SIZE, checked - HEADER_SIZE};
      return true;
    }
  }
  parser->errors++;
  return false;
}

size_t link_encode(const LinkFrame *frame, uint8_t *out) {
  uint8_t *body = out + 2;
  size_t checked = HEADER_SIZE + frame->size, count = frame->size + LINK_OVERHEAD;
  body[0] = frame->type;
  body[1] = frame->sequence;
  __builtin_memcpy(body + HEADER_SIZE, frame->payload, frame->size);
  uint32_t crc = crc32_of(body, checked);
  __builtin_memcpy(body + checked, &crc, CRC_SIZE);

  out[0] = out[1] = out[count - 1] = 0;
  for (size_t at = count - 2, next_zero = count - 1; at > 0; at--) {
    if (out[at]) continue;
    out[at] = (uint8_t)(next_zero - at);
    next_zero = at;
  }
  return count;
}
