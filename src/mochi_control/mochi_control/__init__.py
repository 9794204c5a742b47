"""Balancing, walking and getting up; the controller node."""
