/* Packets of Dynamixel Protocol 2.0. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DXL_READ = 0x02, DXL_WRITE = 0x03, DXL_REBOOT = 0x08, DXL_STATUS = 0x55 };
enum { DXL_SYNC_READ = 0x82, DXL_SYNC_WRITE = 0x83, DXL_BROADCAST = 0xFE };
enum { DXL_PARAMETERS_MAX = 64, DXL_OVERHEAD = 10 };
/* Stuffing adds at most one byte for every three. */
enum { DXL_PACKET_MAX = DXL_OVERHEAD + DXL_PARAMETERS_MAX * 4 / 3 + 1 };

typedef struct {
  uint8_t id, instruction;
  uint8_t parameters[DXL_PARAMETERS_MAX]; /* of a status: the error byte, then the data */
  size_t size;
} DxlPacket;

/* Returns the number of bytes written to `out`, at most DXL_PACKET_MAX. */
size_t dxl_encode(const DxlPacket *packet, uint8_t *out);
/* Finds the next sound packet from `*at`, stepping over anything else, and moves `*at` past it. */
bool dxl_next(const uint8_t *bytes, size_t count, size_t *at, DxlPacket *packet);
