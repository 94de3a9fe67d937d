"""Makes mechanical slips. Each changes one line, so that all lines keep their numbers."""

from __future__ import annotations

import ast
import copy
import random
from collections import defaultdict
from collections.abc import Iterator

from corpus import Line, Program

COMPARISONS: dict[type[ast.cmpop], list[ast.cmpop]] = {
    ast.Lt: [ast.LtE(), ast.Gt()],
    ast.LtE: [ast.Lt(), ast.GtE()],
    ast.Gt: [ast.GtE(), ast.Lt()],
    ast.GtE: [ast.Gt(), ast.LtE()],
    ast.Eq: [ast.NotEq()],
    ast.NotEq: [ast.Eq()],
}
OPERATORS: dict[type[ast.operator], ast.operator] = {
    ast.Add: ast.Sub(),
    ast.Sub: ast.Add(),
    ast.Mult: ast.Add(),
    ast.FloorDiv: ast.Mod(),
    ast.Mod: ast.FloorDiv(),
}
DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Continue)


def walk(node: ast.AST) -> Iterator[ast.AST]:
    """Leaves out f-strings, whose parts have no reliable columns before Python 3.12."""
    yield node
    if not isinstance(node, ast.JoinedStr):
        for child in ast.iter_child_nodes(node):
            yield from walk(child)


def numbers(statement: ast.stmt) -> list[str]:
    """The names that a statement, such as a whole function, calculates or compares with."""
    return sorted(
        {
            child.id
            for node in walk(statement)
            if isinstance(node, (ast.BinOp, ast.Compare))
            for child in ast.iter_child_nodes(node)
            if isinstance(child, ast.Name)
        }
    )


def swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for i in range(len(items) - 1):
        yield [*items[:i], items[i + 1], items[i], *items[i + 2 :]]


def changes(node: ast.AST, names: list[str]) -> Iterator[tuple[str, str]]:
    """Each kind of slip that fits the node, with the text to put in its place."""

    def altered(**fields: object) -> str:
        changed = copy.copy(node)
        vars(changed).update(fields)
        return ast.unparse(changed)

    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (("off-by-one", f"({node.value + step})") for step in (-1, 1))
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in names:
        yield from (("off-by-one", f"({node.id} {sign} 1)") for sign in "+-")
        yield from (("name", name) for name in names)
    elif isinstance(node, ast.Compare):
        for i, old in enumerate(node.ops):
            for new in COMPARISONS.get(type(old), []):
                yield "comparison", altered(ops=[*node.ops[:i], new, *node.ops[i + 1 :]])
    elif isinstance(node, ast.BoolOp):
        yield "comparison", altered(op=ast.Or() if isinstance(node.op, ast.And) else ast.And())
    elif isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        yield "operator", f"({altered(op=OPERATORS[type(node.op)])})"
        yield "term", f"({ast.unparse(node.left)})"
    elif isinstance(node, ast.Call):
        yield from (("order", altered(args=args)) for args in swaps(node.args))
    elif isinstance(node, ast.Tuple) and not any(isinstance(item, ast.Slice) for item in node.elts):
        yield from (("order", altered(elts=items)) for items in swaps(node.elts))
    elif isinstance(node, DROPPABLE):
        yield "statement", "pass"


def mutants(program: Program, count: int, rng: random.Random) -> list[Program]:
    """Up to `count` different mutants. Each kind of slip is as likely as any other."""
    by_kind: dict[str, list[tuple[Line, str]]] = defaultdict(list)
    seen = set()
    for file, source in program.sources.items():
        lines = source.split("\n")
        for statement in ast.parse(source).body:
            names = numbers(statement)
            for node in walk(statement):
                if not isinstance(node, (ast.expr, ast.stmt)) or node.lineno != node.end_lineno:
                    continue
                line, old = Line(file, node.lineno), lines[node.lineno - 1]
                for kind, text in changes(node, names):
                    new = old[: node.col_offset] + text + old[node.end_col_offset :]
                    if new != old and (line, new) not in seen:
                        seen.add((line, new))
                        by_kind[kind].append((line, new))
    chosen: list[Program] = []
    while len(chosen) < min(count, len(seen)):
        kind = rng.choice([kind for kind, left in by_kind.items() if left])
        line, new = by_kind[kind].pop(rng.randrange(len(by_kind[kind])))
        chosen.append(program.with_slip(f"{len(chosen)}-{kind}", line, new))
    return chosen
