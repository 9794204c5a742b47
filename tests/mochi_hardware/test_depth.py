"""The depth sensor through its real driver and the virtual chip."""

import ctypes
import errno
import threading
import time
from contextlib import closing

import numpy as np
import pytest
import smbus2
import vl53lxcx

from mochi_core.errors import InputError, MochiError
from mochi_core.ranging import DEPTH_PERIOD_S, DepthFrame, zone_directions
from mochi_hardware.parameters import DepthParameters
from mochi_hardware.sensors.depth import DepthSensor, upright
from mochi_sim.board import depth_chip
from mochi_sim.board.depth_chip import DepthChip
from mochi_sim.board.i2c_cable import I2cCable


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(vl53lxcx, "sleep", lambda _: None)


class Bench:
    """The virtual chip in the kernel's place, behind smbus2's own requests."""

    def __init__(self, robot, path, monkeypatch):
        self.chip, self.time_s, self._robot = DepthChip(), 10.0, robot
        self.given = DepthParameters(depth_bus=str(path))
        path.touch()
        monkeypatch.setattr(smbus2.smbus2, "ioctl", self._ioctl)

    def _ioctl(self, _, request, data):
        if request == smbus2.smbus2.I2C_RDWR:
            write, *read = data.msgs[: data.nmsgs]
            assert [message.flags for message in (write, *read)] in ([0], [0, 1]) and write.len <= 8192  # i2c-dev's
            answer = self.chip.transfer(write.addr, bytes(write), read[0].len if read else 0)
            if answer is None:
                raise OSError(errno.EREMOTEIO, "Remote I/O error")
            for message in read:
                ctypes.memmove(message.buf, answer, message.len)

    def open(self):
        sensor = DepthSensor(self._robot.depth, self.given, lambda: self.time_s)
        assert not self.show(sensor, clutter(self._robot, 1000))
        return closing(sensor)

    def show(self, sensor, points_m):
        self.time_s += DEPTH_PERIOD_S
        self.chip.sense([DepthFrame(self.time_s - DEPTH_PERIOD_S / 2 - 1e-6, points_m)], self.time_s)
        return sensor.read()


@pytest.fixture
def bench(robot, tmp_path, monkeypatch):
    return Bench(robot, tmp_path / "i2c-1", monkeypatch)


def clutter(robot, seed):
    rng = np.random.default_rng(seed)
    ranges_m = np.where(rng.random((8, 8, 1)) < 0.3, np.nan, rng.uniform(0.05, 3, (8, 8, 1)))
    return ranges_m * zone_directions(robot.depth)


def test_each_point_comes_back_where_and_when_it_was(robot, bench):
    with bench.open() as sensor:
        for seed in range(300):  # past the wrap of the chip's frame counter
            (frame,) = bench.show(sensor, points_m := clutter(robot, seed))
            np.testing.assert_allclose(frame.points_m, points_m, atol=0.0012)
            assert frame.time_s == pytest.approx(bench.time_s - DEPTH_PERIOD_S / 2) and not sensor.read()


def test_zone_0_is_the_top_right_as_the_manual_says():
    picture = upright(np.arange(64), 0, False)
    assert (picture[0, -1], picture[0, 0], picture[-1, -1]) == (0, 7, 56)


@pytest.mark.parametrize("status", [*range(14), 255])
def test_only_a_valid_range_is_a_point(robot, bench, monkeypatch, status):
    monkeypatch.setattr(depth_chip, "VALID", status)
    monkeypatch.setattr(depth_chip, "NOT_UPDATED", 5)  # a stale status, in a zone with no target
    with bench.open() as sensor:
        (frame,) = bench.show(sensor, points_m := clutter(robot, 0))
    assert (np.isfinite(frame.points_m) == np.isfinite(points_m) * (status in (5, 9, 10))).all()


def test_a_dead_a_frozen_and_a_restarted_sensor_are_named_and_opening_it_again_mends_it(robot, bench):
    def fails(words):
        with bench.open() as sensor:
            assert bench.show(sensor, clutter(robot, 0))
            yield
            with pytest.raises(MochiError, match=words):
                for seed in range(1, 12):
                    assert not bench.show(sensor, clutter(robot, seed))

    for _ in fails("frozen"):
        bench.chip.frozen = True
    with bench.open() as sensor:
        assert not bench.show(sensor, clutter(robot, 0))
    bench.chip.frozen = False
    for _ in fails("stopped ranging"):
        bench.chip._restart()
    for _ in fails("does not answer.*wires"):
        bench.chip.dead = True
    with pytest.raises(MochiError, match="does not answer"):
        bench.open()
    bench.chip.dead = False
    with bench.open() as sensor:
        assert all(bench.show(sensor, np.full((8, 8, 3), np.nan)) for _ in range(6))  # over a drop, and not frozen
        assert all(bench.show(sensor, np.full((8, 8, 3), 0.02)) for _ in range(6))  # on its face, and not frozen
        with pytest.raises(InputError, match="another program"):
            bench.open()


def test_a_chip_that_is_slow_to_answer_is_waited_for(bench, monkeypatch):
    read, unanswered = DepthChip._read, iter(range(500))

    def slow_read(chip, register):
        return (
            b""
            if register == depth_chip.COMMAND_STATUS and next(unanswered, None) is not None
            else read(chip, register)
        )

    monkeypatch.setattr(DepthChip, "_read", slow_read)
    with bench.open():
        assert bench.chip._ranging


@pytest.mark.parametrize(("name", "words"), [("absent", "no such bus"), ("file", "not an I2C bus"), ("", "not an I2C")])
def test_a_wrong_bus_is_named(robot, tmp_path, name, words):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=words):
        DepthSensor(robot.depth, DepthParameters(depth_bus=str(tmp_path / name)), float)


def test_over_the_virtual_boards_pty_a_frame_has_the_boards_time(robot, tmp_path):
    chip, done = DepthChip(), threading.Event()
    cable = I2cCable(tmp_path / "bus", chip)
    cable.set_plugged(True)
    cable._unfinished = b"a killed reader's half line \xff"

    def serve():
        while not done.wait(0.001):
            cable.serve()

    (server := threading.Thread(target=serve)).start()
    try:
        with closing(DepthSensor(robot.depth, DepthParameters(depth_bus=str(cable.path)), time.monotonic)) as sensor:
            for time_s in (2, 3):
                chip.sense([DepthFrame(time_s, points_m := clutter(robot, time_s))], time_s + 0.04)
                time.sleep(DEPTH_PERIOD_S)
                frames = sensor.read()
            (frame,) = frames
            chip.dead = True
            time.sleep(DEPTH_PERIOD_S)
            with pytest.raises(MochiError, match="does not answer"):
                sensor.read()
    finally:
        done.set()
        server.join()
        cable.set_plugged(False)
    np.testing.assert_allclose(frame.points_m, points_m, atol=0.0012)
    assert frame.time_s == pytest.approx(3.0)
