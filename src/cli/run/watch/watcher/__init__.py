"""Runs a program as `python FILE` would, and records its calls, its writes and what it prints.

Nothing is judged here, not even which of the grids is the board. It needs Python 3.9 and only its
standard library.
"""
