"""Where shipped data and the user's data live."""

import os
from pathlib import Path

import platformdirs

# In a checkout these are symlinks to the top-level folders; an install holds copies.
_PACKAGE_DIR = Path(__file__).resolve().parent
CONFIG_DIR = _PACKAGE_DIR / "config"
POLICY_DIR = _PACKAGE_DIR / "policies"
MODEL_DIR = _PACKAGE_DIR / "urdf_mjcf"


def user_data_dir(robot_name: str) -> Path:
    """The folder for one robot's data, under $MOCHI_HOME. It may not exist yet."""
    home = os.environ.get("MOCHI_HOME")
    return (Path(home).expanduser() if home else platformdirs.user_data_path("mochi")) / robot_name


def cache_dir() -> Path:
    """For what can be made again: built firmware and the emulator's packages."""
    return platformdirs.user_cache_path("mochi")
