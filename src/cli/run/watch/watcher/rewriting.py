"""Rewriting a program so that its assignments to items are seen."""

from __future__ import annotations

import ast
import io
import tokenize
from types import CodeType
from typing import Any

from .grids import Grid
from .recorder import Recorder
from .values import Cell

# The name of `Target` among the builtins.
HOOK = "__plot_tiles__"


class Target:
    """Stands for `owner` in `owner[key] = value`, and passes everything on to it."""

    def __init__(
        self, recorder: Recorder, owner: Any, line: int, depth: int = 1, can_wait: bool = False
    ) -> None:
        self.recorder, self.owner, self.line = recorder, owner, line
        self.depth, self.can_wait = depth, can_wait
        self.above: tuple[Any, Any] | None = None
        self.error: LookupError | None = None

    def __getitem__(self, key: Any) -> Any:
        if self.error:
            raise self.error
        if self.depth == 1:
            return self.owner[key]
        row = Target(self.recorder, None, self.line)
        row.above = (self.owner, key)
        try:
            row.owner = self.owner[key]
        except LookupError as error:
            # In `board[9][0] = 1`, the error waits until the column is known.
            if not self.can_wait:
                raise
            row.error = error
        return row

    def __setitem__(self, key: Any, value: Any) -> None:
        found = self.recorder.safely(
            self.recorder.grids.locate, self.owner, key, self.above, self.line
        )
        try:
            if self.error:
                raise self.error
            self.owner[key] = value
        except LookupError:
            self.record(found, value, has_landed=False)
            raise
        self.record(found, value, has_landed=True)

    def record(self, found: tuple[Grid, list[Cell]] | None, value: Any, has_landed: bool) -> None:
        if found:
            self.recorder.safely(self.recorder.wrote, *found, value, self.line, has_landed)

    def __getattr__(self, name: str) -> Any:
        """A dict's `update` and `setdefault` write too."""
        if type(self.owner) is not dict:
            return getattr(self.owner, name)

        def update(*arguments: Any, **keywords: Any) -> None:
            for key, value in dict(*arguments, **keywords).items():
                self[key] = value

        def setdefault(key: Any, value: Any = None, /) -> Any:
            if key not in self.owner:
                self[key] = value
            return self.owner[key]

        return update if name == "update" else setdefault


class Rewriter(ast.NodeTransformer):
    """Turns `board[r][c] = x` into `Target(board)[r][c] = x`, which keeps the order of evaluation."""

    @staticmethod
    def wrap(node: ast.Subscript | ast.Attribute, *settings: int) -> None:
        arguments = [node.value, *map(ast.Constant, settings)]
        node.value = ast.copy_location(ast.Call(ast.Name(HOOK, ast.Load()), arguments, []), node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        has_effects = any(isinstance(it, (ast.Call, ast.NamedExpr)) for it in ast.walk(node.slice))
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Store) and isinstance(node.value, ast.Subscript):
            self.wrap(node.value, node.lineno, 2, not has_effects)
        elif isinstance(node.ctx, ast.Store):
            self.wrap(node, node.lineno)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("update", "setdefault"):
            self.wrap(node.func, node.lineno)
        return node


def compile_watched(recorder: Recorder, path: str, name: str) -> CodeType:
    with open(path, "rb") as file:
        source = file.read()
    encoding, _ = tokenize.detect_encoding(io.BytesIO(source).readline)
    recorder.add_file(path, name, io.TextIOWrapper(io.BytesIO(source), encoding, "replace").read())
    tree = ast.fix_missing_locations(Rewriter().visit(ast.parse(source, path)))
    code: CodeType = compile(tree, path, "exec", dont_inherit=True)
    return code
