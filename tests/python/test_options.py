"""Keywords do what their flags do, and errors speak of keywords."""

import re
import shlex
import sys
from pathlib import Path

import numpy as np
import plot_tiles
import pytest
from PIL import Image

PROBLEM = {"n": 2, "hole": (1, 2)}


@pytest.mark.parametrize(
    "command, options, flags",
    [
        ("draw", {"labels": True, "axes": False, "title": None}, "--labels"),
        ("draw", {"labels": np.True_, "cell": np.float64(30)}, "--labels --cell 30"),
        ("draw", {"dividers": True}, "--dividers"),
        ("draw", {"dividers": 2, "levels": 0}, "--dividers=2 --levels 0"),
        ("draw", {"title": "--axes, a=b\n×"}, "'--title=--axes, a=b\n×'"),
        ("draw", {"colours": ["teal", "gold", "red", "tan"]}, "--colours teal,gold,red,tan"),
        ("draw", {"crop": ((0, 1), (2, 3))}, "--crop 0,1:2,3"),
        ("draw", {"highlight": range(3)}, "--highlight 0-2"),
        ("draw", {"pretend_holes": True, "size": "5cm"}, "--pretend-holes --size 5cm"),
        ("draw", {"explode": True, "size": (400, 300)}, "--explode --size 400x300"),
        ("draw", {"hole_label": "-x"}, "--hole-label=-x"),
        ("frames", {"motion": True, "size": 60}, "--motion --size 60"),
        ("frames", {"zoom": True, "size": 60}, "--zoom --size 60"),
        ("frames", {"dividers": False}, "--no-dividers"),
        ("frames", {"only": [1, 4], "delay": 50}, "--only 1,4 --delay 50"),
    ],
)
def test_a_keyword_gives_the_bytes_of_its_flag(run, command, options, flags):
    name = "a.png" if command == "draw" else "a.gif"
    flags = [*shlex.split(flags), "-n", "2", "--hole", "1,2", "-o", name]
    run(sys.executable, "-m", "plot_tiles", command, *flags)
    assert getattr(plot_tiles, command)(**PROBLEM, **options).to_bytes() == Path(name).read_bytes()


def test_a_list_repeats_the_flags_that_can_be_repeated(run):
    flags = "-n 1 --hole 0,0 --hole 1,1 --heading a,b --heading c -o a.svg"
    run(sys.executable, "-m", "plot_tiles", *shlex.split(flags))
    figure = plot_tiles.draw(n=1, hole=[(0, 0), (1, 1)], heading=["a,b", "c"])
    assert figure.to_bytes("svg") == Path("a.svg").read_bytes()


def test_a_style_and_captions_come_from_files():
    Path("house.toml").write_text('labels = true\nsize = 200\ncaption-file = "steps.txt"\n')
    Path("steps.txt").write_text("Ein leeres Brett.\n")
    styled = plot_tiles.draw(**PROBLEM, style=Path("house.toml"), size=300)
    assert styled.to_bytes() == plot_tiles.draw(**PROBLEM, labels=True, size=300).to_bytes()
    plot_tiles.frames(**PROBLEM, style="house.toml", describe="list.md").save("images/")
    assert Path("list.md").read_text("utf-8").startswith("![Ein leeres Brett.](images/t0.png)")


def test_board_number_picks_one_of_several():
    text = "00 00\n00 -1\n\n-1 00\n00 00\n"
    assert plot_tiles.check(text, board_number=1).hole == [1, 1]


def test_frames_are_saved_as_an_animation_or_a_folder():
    steps = plot_tiles.frames(n=3, hole=(1, 2), size=100)
    steps.save(Path("-proof.gif"))
    assert Image.open("-proof.gif").n_frames == 9
    steps.save("images/", format="svg")
    assert sorted(path.name for path in Path("images").iterdir()) == [f"t{k}.svg" for k in range(9)]


@pytest.mark.parametrize(
    "options, words",
    [
        ({"palete": "grey"}, "palete=.*palette="),
        ({"palette": "plaid"}, "'plaid' for 'palette='.*distinct"),
        ({"captions": True}, r"captions= belongs to frames\(\)"),
        ({"cell": 9, "size": 90}, "cell=.*size="),
        ({"cell": 9000}, "16384.*cell="),
        ({"hole": None}, "hole="),
        ({"hole": (-1, 0)}, "'-1,0' for 'hole='"),
        ({"title": True}, "title= needs a value"),
        ({"n": 30}, "'30' for 'n='"),
        ({"output": "b.png"}, r"save\(\)"),
    ],
)
def test_errors_name_keywords_and_leave_the_file_alone(options, words):
    Path("a.png").write_text("old")
    with pytest.raises(plot_tiles.Error, match=re.compile(words, re.DOTALL)) as raised:
        plot_tiles.draw(**{**PROBLEM, **options}).save("a.png")
    assert not re.search("--|Usage|error:", str(raised.value))
    assert Path("a.png").read_text() == "old"


def test_a_board_is_not_silently_replaced_by_the_reference(board):
    with pytest.raises(plot_tiles.Error, match="either a board"):
        plot_tiles.show(board, **PROBLEM)


def test_a_misspelt_keyword_fails_before_anything_is_drawn():
    with pytest.raises(plot_tiles.Error, match="lables="):
        plot_tiles.draw(**PROBLEM, lables=True)


def test_a_value_that_looks_like_a_flag_is_quoted_as_it_is(monkeypatch):
    monkeypatch.setenv("CLICOLOR_FORCE", "1")
    with pytest.raises(plot_tiles.Error, match="^invalid value '--axes' for 'palette='"):
        plot_tiles.draw(**PROBLEM, palette="--axes")


def test_saving_a_faulty_board_warns(board, caplog):
    board[0][0] = 2
    plot_tiles.draw(board).save("a.png")
    assert caplog.records and {record.levelname for record in caplog.records} == {"WARNING"}


@pytest.mark.parametrize("name", ["--size.txt", "--size", "my --axes -n file", "standard input"])
def test_a_file_named_like_a_flag_keeps_its_name(name):
    Path(name).write_text("Hello\n")
    with pytest.raises(plot_tiles.Error, match=re.escape(f"{name}: no board found")):
        plot_tiles.draw(Path(name)).save("a.png")
    with pytest.raises(plot_tiles.Error, match=re.escape(f"{name}.bmp: the extension")):
        plot_tiles.draw(**PROBLEM).save(f"{name}.bmp")


def test_a_programs_words_that_look_like_flags_stay_as_they_are():
    crash = 'Traceback (most recent call last):\n  File "a.py", line 1\nValueError: no --size\n'
    assert "ValueError: no --size" in str(plot_tiles.check(crash))


@pytest.mark.parametrize(
    "options, message",
    [
        ({"per_frame": 2}, "per_frame= goes with sequence=tiles"),
        ({"only": 99}, "there is no frame 99. Give frames from 0 to 8 (only=)"),
        ({"delay": 5, "sheet": True}, "the argument 'delay=' cannot be used with 'sheet='"),
    ],
)
def test_the_command_the_library_and_the_parser_all_name_keywords(options, message):
    with pytest.raises(plot_tiles.Error) as raised:
        plot_tiles.frames(n=3, hole=(1, 2), **options).save("a.gif")
    assert str(raised.value) == message
