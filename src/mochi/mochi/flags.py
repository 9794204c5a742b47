"""Flags that several commands share. Their help is the launch arguments' own."""

from typing import Annotated, Any

import typer

from mochi.bringup import RobotOptions, SimOptions


def flag(name: str, metavar: str | None = None, **more: Any) -> Any:
    description = (SimOptions.model_fields | RobotOptions.model_fields)[name].description
    return typer.Option(f"--{name.replace('_', '-')}", help=description, metavar=metavar, show_default=False, **more)


Headless = Annotated[bool, flag("headless")]
Duration = Annotated[float | None, flag("duration", "S")]
Seed = Annotated[int, typer.Option(min=0, max=2**31, metavar="N", help="The same seed gives the same run")]
Scene = Annotated[str, flag("scene", "NAME")]
RobotFile = Annotated[str, flag("robot", "FILE")]
ControllerName = Annotated[str, flag("controller", "NAME")]
PolicyFile = Annotated[str, flag("policy", "FILE")]
GetUpFile = Annotated[str, flag("getup", "FILE")]
PidFile = Annotated[str, flag("pid", "FILE")]
TuningFile = Annotated[str, flag("tuning", "FILE")]
Drive = Annotated[tuple[float, float, float] | None, flag("drive", "VX VY WZ")]
NoBehaviour = Annotated[bool, flag("no_behaviour")]
Namespace = Annotated[str, flag("namespace", "NS")]
StampedCmdVel = Annotated[bool, flag("enable_stamped_cmd_vel")]
Faults = Annotated[list[str] | None, flag("fault", "NAME[:ARGUMENT][@S]")]
