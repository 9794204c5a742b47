/* The conditions under which the board takes torque away by itself. */
#pragma once

#include <stdbool.h>

#include "messages.h"

typedef struct {
  uint8_t cause, joint;
} Fault;

typedef struct {
  uint32_t current_sum_ma[JOINT_COUNT];
  uint8_t bad_voltage_cycles[JOINT_COUNT], low_battery_cycles;
  bool hot[JOINT_COUNT];
} Cutouts;

/* Call once a cycle. Returns the first fault that holds now. */
Fault cutouts_check(Cutouts *cutouts, const Report *report, const Configuration *limits);
