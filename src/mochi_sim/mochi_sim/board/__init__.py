"""The virtual board: the real firmware, with register-level servos and IMU backed by MuJoCo."""
