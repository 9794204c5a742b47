"""The serial link to the servo board, the bridge node, and a builder's tools."""
