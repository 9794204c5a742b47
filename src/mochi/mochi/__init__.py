"""Bring-up and the command line. Imports here are lazy, so that each command needs only its own extra."""

import os

# Our arrays are small, and idle BLAS threads would spin on the cores that the physics needs.
# NumPy reads this as it loads, and the nodes inherit it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Likewise torch's. With their default spin, one other busy process slows training tenfold.
os.environ.setdefault("GOMP_SPINCOUNT", "5000")
