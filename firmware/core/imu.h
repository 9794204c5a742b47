/* The LSM6DSOX. */
#pragma once

#include "messages.h"

typedef struct {
  uint8_t setup_step, repeats;
} Imu;

/* Takes one step of setting the chip up, or one sample. Returns CAUSE_NONE while it is healthy. */
enum Cause imu_update(Imu *imu, Report *report);
