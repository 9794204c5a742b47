"""What every node shares. Only this folder and the node modules import rclpy."""
