/* The core as a shared library, for a virtual board with no emulator. Its owner supplies the wires. */
#include "hal.h"

typedef struct {
  uint32_t (*now_us)(void);
  size_t (*host_read)(uint8_t *, size_t);
  void (*host_write)(const uint8_t *, size_t);
  void (*bus_set_baud)(uint32_t);
  void (*bus_write)(const uint8_t *, size_t);
  size_t (*bus_read)(uint8_t *, size_t, uint32_t);
  void (*imu_transfer)(uint8_t *, size_t);
  uint16_t (*battery_counts)(void);
} Wires;

Wires wires;

uint32_t hal_now_us(void) { return wires.now_us(); }
size_t hal_host_read(uint8_t *bytes, size_t most) { return wires.host_read(bytes, most); }
void hal_host_write(const uint8_t *bytes, size_t count) { wires.host_write(bytes, count); }
void hal_bus_set_baud(uint32_t baud) { wires.bus_set_baud(baud); }
void hal_bus_write(const uint8_t *bytes, size_t count) { wires.bus_write(bytes, count); }
size_t hal_bus_read(uint8_t *bytes, size_t wanted, uint32_t until_us) { return wires.bus_read(bytes, wanted, until_us); }
void hal_imu_transfer(uint8_t *bytes, size_t count) { wires.imu_transfer(bytes, count); }
uint16_t hal_battery_counts(void) { return wires.battery_counts(); }
bool hal_is_emulated(void) { return true; }
