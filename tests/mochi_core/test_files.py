import pytest
from hypothesis import given
from hypothesis import strategies as st

from mochi_core import files
from mochi_core.description import Robot, load_robot
from mochi_core.errors import InputError
from mochi_core.paths import CONFIG_DIR

TEXT = (CONFIG_DIR / "robot.yaml").read_text()


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("thigh_m: 0.048", "thigh_m: 48e-3").replace("supply_v: 5.0", "supply_v: 5").encode(),
        load_robot().model_dump_json().encode(),
    ],
    ids=["bom", "utf-16", "crlf", "numbers", "json"],
)
def test_a_file_loads_the_same_however_it_was_saved(content, robot, tmp_path):
    path = tmp_path / "mon café.yaml"
    path.write_bytes(content)
    assert load_robot(path) == robot


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("thigh_m:", "thihg_m:", "leg: unknown key 'thihg_m'; did you mean 'thigh_m'"),
        ("thigh_m: 0.048", "thigh_m: 0.048\n  thigh_m: 0.05", "'thigh_m' is repeated"),
        ("thigh_m: 0.048", "thigh_m: -0.048", "leg.thigh_m"),
        ("thigh_m: 0.048", "thigh_m: yes", "leg.thigh_m"),
        ("thigh_m: 0.048", "thigh_m: .nan", "leg.thigh_m"),
        ("stand_rad: 1.0", "stand_rad: 3.0", "joints.knee: stand_rad"),
        ("format: 1", "format: 2", "this release reads format 1"),
        ("name: mochi", "name: ../mochi", "name"),
        ("name: mochi", "name: !!python/name:os.getcwd", "constructor"),
        ("name: mochi", "name: " + "[" * 5000, "nested"),
        ("name: mochi", "name: &a [*a]", "aliases"),
        ("name: mochi", "#" * files.MAX_FILE_BYTES, "larger than"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_names_the_file_and_its_cause(old, new, complaint, tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(TEXT.replace(old, new))
    with pytest.raises(InputError, match=f"mine.yaml.*{complaint}"):
        load_robot(path)


@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.binary(max_size=6))
def test_damage_anywhere_gives_a_robot_or_an_input_error(start, length, junk):
    content = TEXT.encode()
    try:
        damaged = files.parse(Robot, content[:start] + junk + content[start + length :], "damaged")
    except InputError as error:
        assert str(error).startswith("damaged: ")
    else:
        assert damaged.mass_kg > 0


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(InputError, match="cannot write"):
        files.write_atomically(tmp_path / "taken", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]
