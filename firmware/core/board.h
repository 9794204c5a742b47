/* The servo board's whole behaviour, on top of hal.h. */
#pragma once

#include <stdint.h>

enum { CYCLE_US = 10000 };

/* Forgets everything, and turns torque off. */
void board_init(void);
/* Call every CYCLE_US, with the time at which the cycle was due. */
void board_cycle(uint32_t time_us);
