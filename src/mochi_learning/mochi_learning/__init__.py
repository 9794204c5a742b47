"""Training: PPO for the walk, and searches for the get-up and the PID's gains."""
