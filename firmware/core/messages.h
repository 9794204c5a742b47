/* The host link's messages, as docs/link.md specifies them. Little-endian, with no padding. */
#pragma once

#include <stdint.h>

enum { LINK_VERSION = 1, JOINT_COUNT = 11, BOARD_ID_SIZE = 16, BUS_TRANSFER_MAX = 64, FULL_PWM = 885 };

enum MessageType {
  MSG_HELLO = 0x01,
  MSG_CONFIGURE = 0x02,
  MSG_COMMAND = 0x03,
  MSG_CONTROL = 0x04,
  MSG_BUS_REQUEST = 0x05,
  MSG_INFO = 0x81,
  MSG_REPORT = 0x82,
  MSG_BUS_REPLY = 0x83,
};
enum Action { ACTION_DISARM, ACTION_ARM, ACTION_ESTOP, ACTION_RELEASE };
enum Mode { MODE_DISARMED, MODE_ARMED, MODE_ESTOPPED, MODE_FAULT };
enum Cause {
  CAUSE_NONE,
  CAUSE_HOST_SILENT,
  CAUSE_SERVO_SILENT,
  CAUSE_SERVO_HOT,
  CAUSE_SERVO_CURRENT,
  CAUSE_SERVO_VOLTAGE,
  CAUSE_SERVO_ERROR,
  CAUSE_SERVO_RESET,
  CAUSE_IMU_MISSING,
  CAUSE_IMU_FROZEN,
  CAUSE_BATTERY_FLAT,
};
enum Flag { FLAG_CONFIGURED = 1, FLAG_TORQUE = 2, FLAG_HOLDING = 4 };

typedef struct {
  uint8_t version, joint_count, emulated, reserved;
  char board_id[BOARD_ID_SIZE];
} Info;

typedef struct {
  int16_t lowest[JOINT_COUNT], highest[JOINT_COUNT];
  uint16_t slew_counts, p_gain, current_limit_ma, temperature_limit_c, battery_flat_mv;
} Configuration;

typedef struct {
  uint32_t answers_us;
  int16_t goal[JOINT_COUNT];
  uint16_t pwm_limit[JOINT_COUNT];
} Command;

typedef struct {
  uint32_t answers_us, action;
} Control;

/* Followed by the packet to send. */
typedef struct {
  uint32_t baud;
  uint16_t wait_us, tag;
} BusRequest;

typedef struct {
  int16_t position, velocity, current_ma, goal;
  uint8_t voltage_dv, temperature_c, hardware_error, misses;
} ServoReport;

typedef struct {
  uint32_t time_us;
  uint8_t mode, cause, cause_joint, flags;
  uint16_t battery_mv, bus_us, bus_errors, link_errors, link_gaps, refused_commands;
  int16_t gyro[3], accel[3];
  ServoReport servos[JOINT_COUNT];
} Report;

_Static_assert(sizeof(Info) == 20 && sizeof(Configuration) == 54 && sizeof(Command) == 48, "padding");
_Static_assert(sizeof(Control) == 8 && sizeof(BusRequest) == 8 && sizeof(Report) == 164, "padding");
