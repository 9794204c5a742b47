"""The types of config/train_walk.yaml."""

from pathlib import Path
from typing import Annotated, Literal

import pydantic
from pydantic import PositiveInt

from mochi_core import files
from mochi_core.errors import choices_hint
from mochi_core.files import Fraction, NonNegative, Positive, Range, Section
from mochi_core.paths import CONFIG_DIR
from mochi_learning.rewards import TERMS
from mochi_sim.conditions import Randomisation


class PpoSettings(Section):
    robots: PositiveInt
    steps_per_update: PositiveInt
    epochs: PositiveInt
    minibatches: PositiveInt
    discount: Fraction
    gae_lambda: Fraction
    entropy_weight: NonNegative
    first_learning_rate: Positive
    last_learning_rate: Positive
    actor_layers: tuple[PositiveInt, ...]
    critic_layers: tuple[PositiveInt, ...]


class WalkPpoSettings(PpoSettings):
    first_action_noise_rad: Positive


class Commands(Section):
    forward_m_s: Range
    sideways_m_s: NonNegative
    turn_rad_s: NonNegative
    mean_hold_s: Positive
    standing_share: Fraction


class Pushes(Section):
    mean_interval_s: Positive
    first_m_s: NonNegative
    last_m_s: NonNegative
    ramp_share: Positive


class WalkSettings(Section):
    format: Literal[1]
    steps: PositiveInt
    gait_hz: Positive
    ppo: WalkPpoSettings
    episode_s: Positive
    bumpy_share: Fraction
    robots: Randomisation
    hard_share: Fraction
    hard_robots: Randomisation
    commands: Commands
    pushes: Pushes
    rewards: Annotated[dict[str, float], pydantic.Field(min_length=1)]

    @pydantic.field_validator("rewards")
    @classmethod
    def _terms_exist(cls, weights: dict[str, float]) -> dict[str, float]:
        for name in weights.keys() - TERMS.keys():
            raise ValueError(f"unknown term '{name}'; {choices_hint(name, TERMS)}")
        return weights


def load_walk_settings(path: Path | None = None) -> WalkSettings:
    return files.load(WalkSettings, path or CONFIG_DIR / "train_walk.yaml")
