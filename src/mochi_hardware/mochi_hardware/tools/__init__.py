"""A builder's tools. Each takes an open Board, and a way to talk to the builder."""
