"""`show` in a program whose input and output are being graded."""

import os
import subprocess
import sys

import plot_tiles
import pytest

PROGRAM = """
import plot_tiles
plot_tiles.show([[0, 0], [-1, 0]])
plot_tiles.show(n=1, hole=(0, 0))
print(input())
"""


def test_it_leaves_standard_input_and_output_alone(run):
    ran = run(sys.executable, "-X", "utf8", "-c", PROGRAM, input="3\n")
    assert ran.stdout == "3\n"
    assert ran.stderr.count("█-1█") == 2 and "\x1b" not in ran.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_colour():
    screen, terminal = os.openpty()
    command, settings = [sys.executable, "-c", PROGRAM], {"TERM": "xterm-256color"}
    printed = subprocess.check_output(command, input=b"3\n", stderr=terminal, env=settings)
    assert printed == b"3\n" and b"\x1b[" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


def test_zeros_that_a_run_has_not_reached_are_no_tiles():
    board = [[-1, 1, 2, 2], [1, 1, 0, 2], [3, 0, 0, 0], [3, 3, 0, 0]]
    shown = str(plot_tiles.draw(board))
    assert shown.count("00") == 3 and "!" not in shown
    assert not plot_tiles.check(board)
