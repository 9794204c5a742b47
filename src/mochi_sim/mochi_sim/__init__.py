"""The robot and its scenes in MuJoCo, one or a batch; the sim node."""
