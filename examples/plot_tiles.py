"""Draws what a program printed: python3 tiling.py < input.txt | python3 plot_tiles.py"""

import runpy
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

# Course staff: say here where your students find the wheel.
HOW_TO_GET_IT = f"Get its wheel from your course, and run: {sys.executable} -m pip install FILE.whl"

# This file has the package's name, so it looks past itself and puts the package in its place.
for folder in sys.path:
    spec = PathFinder.find_spec("plot_tiles", [folder])
    if spec and spec.loader and spec.submodule_search_locations:
        sys.modules["plot_tiles"] = package = module_from_spec(spec)
        spec.loader.exec_module(package)
        break
else:
    failure = SystemExit if __name__ == "__main__" else ImportError
    raise failure(f"The plot-tiles package is not installed. {HOW_TO_GET_IT}")

if __name__ == "__main__":
    runpy.run_module("plot_tiles", run_name="__main__")
