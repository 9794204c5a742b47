"""The picture on `face/image`: the two round panels side by side, as someone facing Mochi sees them."""

PANEL_PX = 240
FACE_SHAPE = (PANEL_PX, 2 * PANEL_PX, 3)  # RGB
