/* The Pico's wiring, and what the RP2040 layer's files share. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PIN_HOST_TX = 0, PIN_HOST_RX = 1, PIN_BUS_TX = 4, PIN_BUS_RX = 5, PIN_BUS_DIRECTION = 6 };
enum { PIN_IMU_MISO = 16, PIN_IMU_CS = 17, PIN_IMU_SCK = 18, PIN_IMU_MOSI = 19, PIN_BATTERY = 26 };
/* Left unconnected on a robot. The virtual board pulls it low, so one image can tell where it runs. */
enum { PIN_EMULATED = 22 };
enum { SYSTEM_HZ = 125000000 };

void chip_init(void);
void chip_feed_watchdog(void);
void uarts_init(void);

/* Sleeps until `done` (which may be null) or the deadline. */
void sleep_unless(bool (*done)(void), uint32_t deadline_us);

void on_alarm(void);
void on_host_uart(void);
void on_bus_uart(void);

static inline void mask_interrupts(void) { __asm__ volatile("cpsid i" ::: "memory"); }
static inline void unmask_interrupts(void) { __asm__ volatile("cpsie i" ::: "memory"); }
