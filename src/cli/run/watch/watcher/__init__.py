"""Runs a program as `python FILE` would, and records its calls, values, writes and prints.

Nothing is judged here, not even which of the grids is the board. It needs Python 3.9 and only its
standard library.
"""
