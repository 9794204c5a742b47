"""The one table of nodes, which the launch files and the command line both start."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import pydantic
from pydantic import Field

from mochi_core import files
from mochi_core.description import load_robot
from mochi_core.files import Positive, Section

# Under a namespace these move into it too, so that two robots do not share a clock or a TF tree.
GLOBAL_TOPICS = ("clock", "tf", "tf_static", "diagnostics")


class SimOptions(Section):
    """The flags of `mochi sim`, which are also the arguments of sim.launch.py."""

    headless: bool = Field(False, description="Open no window; print a status line")
    duration: Positive | None = Field(None, description="Stop after this many simulated seconds")
    real_time_factor: Positive | Literal["max"] = Field(1.0, description="Simulated seconds per real one, or max")
    free_run: bool = Field(False, description="Do not wait for the controller, as the real robot does not")
    seed: Annotated[int, Field(ge=0, lt=2**63)] = Field(0, description="For sensor noise and the scene")
    scene: str = Field("flat", description="flat, rug, slope or bumps")
    drive: tuple[float, float, float] | None = Field(None, description="Walk at VX VY WZ (m/s, m/s, rad/s)")
    no_behaviour: bool = Field(False, description="Start no behaviour node (there is none yet)")
    namespace: str = Field("", description="Put every topic and service under this name")
    robot: str = Field("", description="Your own robot description")
    controller: str = Field("policy", description="policy, pid, or your own module:Class")
    policy: str = Field("", description="Your own ONNX walking policy")
    getup: str = Field("", description="Your own get-up motions")
    pid: str = Field("", description="Your own gait and gains for the pid controller")
    tuning: str = Field("", description="Your own copy of config/controller.yaml")
    enable_stamped_cmd_vel: bool = Field(False, description="Take TwistStamped on cmd_vel, not Twist")

    @pydantic.field_validator("drive", mode="before")
    @classmethod
    def _split_text(cls, given: Any) -> Any:
        return given.strip("[]").replace(",", " ").split() if isinstance(given, str) else given

    @pydantic.field_validator("real_time_factor", mode="wrap")
    @classmethod
    def _one_message(cls, given: Any, check: pydantic.ValidatorFunctionWrapHandler) -> Any:
        try:
            return check(given)
        except pydantic.ValidationError:
            raise ValueError("must be a positive number, or max") from None

    @pydantic.field_validator("namespace")
    @classmethod
    def _is_ros_name(cls, given: str) -> str:
        name = given.strip("/")
        if name and not all(part.isascii() and part.isidentifier() for part in name.split("/")):
            raise ValueError("must be letters, digits and underscores, and not start with a digit")
        return name


@dataclass(frozen=True)
class NodeEntry:
    package: str
    executable: str
    name: str
    namespace: str
    parameters: dict[str, Any] = field(default_factory=dict)

    @property
    def remappings(self) -> list[tuple[str, str]]:
        return [(f"/{topic}", topic) for topic in GLOBAL_TOPICS] if self.namespace else []


def sim_options(given: dict[str, Any]) -> SimOptions:
    """Values may be text, as launch arguments are. An empty one means the default."""
    return files.check(SimOptions, {k: v for k, v in given.items() if v not in ("", None)}, "options", strict=False)


def sim_nodes(options: SimOptions) -> list[NodeEntry]:
    """The run ends when any of them does."""
    load_robot(options.robot)  # every node reads it, and one message is enough

    def node(package: str, name: str, forwarded: set[str], **more: Any) -> NodeEntry:
        chosen = options.model_dump(mode="json", include=forwarded, exclude_defaults=True)
        return NodeEntry(package, f"{name}_node", name, options.namespace, {"use_sim_time": True, **chosen, **more})

    lock_step = {} if options.free_run else {"wait_for": ["controller"]}
    return [
        node("mochi_sim", "sim", {"robot", "scene", "seed", "headless", "duration", "real_time_factor"}, **lock_step),
        node(
            "mochi_control",
            "controller",
            {"robot", "controller", "policy", "getup", "pid", "tuning", "drive", "enable_stamped_cmd_vel"},
        ),
    ]
