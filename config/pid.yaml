# `--controller pid`: a parametric gait, inverse kinematics, and PID balance on the IMU.
format: 1
limits: {forward_m_s: 0.15, backward_m_s: 0.1, sideways_m_s: 0.05, turn_rad_s: 0.8}

gait:
  frequency_hz: 3.0
  crouch_m: 0.0  # below the standing pose
  feet_forward_m: 0.0
  feet_apart_m: 0.0  # each foot, out from under its hip
  lift_m: 0.02
  swing_share: 0.45  # of the cycle, for each foot
  sway_m: 0.005  # the trunk moves over the stance foot
  sway_lead_cycles: 0.0
  stride_scale: 1.2  # makes up for the servos' lag

# Each PID's error is the trunk's lean in radians.
ankle_from_pitch: {kp: 0.2, ki: 0.3, kd: 0.02, limit: 0.3, derivative_filter_s: 0.02}  # radians at the ankles
step_from_pitch: {kp: 0.03, ki: 0.0, kd: 0.002, limit: 0.03, derivative_filter_s: 0.02}  # metres of foot placement
step_from_roll: {kp: 0.02, ki: 0.0, kd: 0.002, limit: 0.02, derivative_filter_s: 0.02}
