"""Rewrites a program so that it tells the hooks of its calls, its values and its assignments.

`half = size // 2` becomes this, where each number stands for a site:

    half = HOOKS.value(2, HOOKS.value(0, size) // HOOKS.value(1, 2))
    HOOKS.bound(3, half)

Every hook returns the value that it is given, so the order of evaluation stays as it was.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

from .sites import RETURNED, Site

# The name of the `Hooks` among the builtins.
HOOKS = "__plot_tiles__"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# These fields of a statement must stay as they are written.
VERBATIM = ("annotation", "returns", "pattern", "target", "type_params")
# These methods change which items a container has, or their order.
CHANGERS = {
    *("add", "append", "appendleft", "extend", "extendleft", "insert", "update"),
    *("clear", "discard", "pop", "popleft", "remove", "reverse", "rotate", "sort"),
}
# An expression without any of these can do nothing but give a value.
EFFECTS = (ast.Call, ast.Await, ast.Yield, ast.YieldFrom, ast.NamedExpr)
JUMPS = (ast.Return, ast.Continue, ast.Break)
KINDS: dict[type, str] = {
    ast.Name: "name",
    ast.Constant: "constant",
    ast.Subscript: "item",
    ast.Attribute: "item",
    ast.Call: "call",
    ast.IfExp: "choice",
    ast.BinOp: "arithmetic",
    ast.Compare: "comparison",
    ast.Yield: "yield",
    **dict.fromkeys((ast.Tuple, ast.List, ast.Set, ast.Dict, *COMPREHENSIONS), "collection"),
}


def hook(name: str, at: ast.AST, *arguments: Any) -> ast.expr:
    function = ast.Attribute(ast.Name(HOOKS, ast.Load()), name, ast.Load())
    nodes = [item if isinstance(item, ast.expr) else ast.Constant(item) for item in arguments]
    return ast.copy_location(ast.Call(function, nodes, []), at)


def as_statement(node: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Expr(node), node)


def contains(node: ast.AST, *types: type) -> bool:
    return any(isinstance(inner, types) for inner in ast.walk(node))


def changed_container(node: ast.AST) -> ast.expr | None:
    """Returns `cells` for a call such as `cells.append(cell)`."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return node.func.value if node.func.attr in CHANGERS else None
    return None


def is_equality(node: ast.expr) -> bool:
    operators = node.ops if isinstance(node, ast.Compare) else []
    return len(operators) == 1 and isinstance(operators[0], (ast.Eq, ast.NotEq, ast.In, ast.NotIn))


def decided_names(statement: ast.stmt) -> set[str]:
    """Returns the variables whose values depend on which parts of a statement run."""
    names = set()
    for node in ast.walk(statement):
        container = changed_container(node)
        if isinstance(container, ast.Name):
            names.add(container.id)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.Return):
            names.add(RETURNED)
    return names


def is_preamble(node: ast.stmt) -> bool:
    """Whether it is a docstring or a `from __future__ import`, which nothing may come before."""
    if isinstance(node, ast.ImportFrom):
        return node.module == "__future__"
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


class Rewriter:
    def __init__(self, sites: list[Site], file: int) -> None:
        self.sites = sites
        self.file = file
        self.statement = 0
        self.guard: Site | None = None

    def site(self, node: Any, kind: str, first: int | None = None) -> Site:
        site = Site(node, kind, self.file)
        site.index = len(self.sites)
        site.first = site.index if first is None else first
        site.statement = self.statement
        site.guard = self.guard
        self.sites.append(site)
        return site

    def rewrite_module(self, module: ast.Module) -> ast.Module:
        if module.body:
            module.body = self.function_body(module.body[0], module.body, [])
        return ast.fix_missing_locations(module)

    def function_body(
        self, start: ast.stmt, body: list[ast.stmt], parameters: list[ast.arg]
    ) -> list[ast.stmt]:
        outer_guard = self.guard
        self.guard = None
        entry = self.site(start, "entry")
        for parameter in parameters:
            site = self.site(parameter, "parameter")
            site.name = parameter.arg
            if isinstance(start, FUNCTIONS) and parameter is start.args.vararg:
                site.keyword = "*"
        names = [ast.Name(parameter.arg, ast.Load()) for parameter in parameters]
        enter = as_statement(hook("enter", start, entry.index, *names))
        leave = as_statement(hook("leave", body[-1]))
        count = next((i for i, node in enumerate(body) if not is_preamble(node)), len(body))
        body = [*body[:count], enter, *self.block(body[count:]), leave]
        self.guard = outer_guard
        return body

    def block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        outer_guard = self.guard
        rewritten: list[ast.stmt] = []
        for node, following in zip(body, [*body[1:], None]):
            self.statement = len(self.sites)
            if isinstance(node, JUMPS) and following and contains(following, ast.Name):
                skipped = self.site(following, "unreachable")
                rewritten.append(as_statement(hook("value", node, skipped.index, None)))
            rewritten += self.rewrite_statement(node)
        self.guard = outer_guard
        return rewritten

    def rewrite_statement(self, node: ast.stmt) -> list[ast.stmt]:
        if isinstance(node, FUNCTIONS):
            arguments = node.args
            parameters = [*arguments.posonlyargs, *arguments.args]
            parameters += [arguments.vararg] if arguments.vararg else []
            node.body = self.function_body(node, node.body, parameters + arguments.kwonlyargs)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            # The old value is read on its own, so that it is known if `count += 1` fails on it.
            first = len(self.sites)
            old = self.operand(ast.copy_location(ast.Name(node.target.id, ast.Load()), node.target))
            bindings = self.assignment(node)
            self.sites[-1].first = first
            return [as_statement(old), node, *map(as_statement, bindings)]
        elif isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
            return [node, *map(as_statement, self.assignment(node))]
        elif isinstance(node, (ast.If, ast.While)):
            self.branch(node)
        elif isinstance(node, ast.For):
            self.for_statement(node)
        elif isinstance(node, ast.Delete):
            return self.deletion(node)
        elif isinstance(node, ast.Return):
            first = len(self.sites)
            value = self.operand(node.value) if node.value else None
            returned = hook("returns", node, self.site(node, "return", first).index, value)
            if not node.value:
                return [as_statement(returned), node]
            node.value = returned
        elif isinstance(node, ast.Expr) and not is_preamble(node):
            has_effect = contains(node, *EFFECTS)
            first = len(self.sites)
            value = self.operand(node.value)
            site = self.site(node.value, "unused", first)
            node.value = hook("unused", node, site.index, value, has_effect)
        elif not is_preamble(node) and type(node).__name__ != "TypeAlias":
            self.other_statement(node)
        return [node]

    def other_statement(self, node: ast.AST) -> None:
        """Rewrites the expressions and blocks of a statement such as `try`, `with` or `match`."""
        for name, field in ast.iter_fields(node):
            if name in VERBATIM:
                continue
            if isinstance(field, ast.expr):
                setattr(node, name, self.expression(field))
                if name == "subject":
                    self.sites[-1].is_test = True
                    self.guard = self.sites[-1]
            elif isinstance(field, list) and field and isinstance(field[0], ast.stmt):
                setattr(node, name, self.block(field))
            elif name in ("handlers", "cases"):
                for clause in field:
                    self.other_statement(clause)

    def test(self, node: ast.expr) -> ast.expr:
        """Rewrites a condition, and makes it the guard of what follows."""
        node = self.expression(node)
        self.guard = self.sites[-1]
        self.guard.is_test = True
        return node

    def branch(self, node: ast.If | ast.While) -> None:
        outer_guard = self.guard
        can_leave = contains(node, *JUMPS)
        decided = decided_names(node)
        node.test = self.test(node.test)
        self.sites[-1].decides = decided
        node.body = self.block(node.body)
        node.orelse = self.block(node.orelse)
        # After `if size == 1: return`, the rest of the block depends on that test too.
        if not can_leave:
            self.guard = outer_guard

    def for_statement(self, node: ast.For) -> None:
        outer_guard = self.guard
        written = node.iter
        decided = decided_names(node)
        bindings = self.loop(node)
        item = self.guard
        node.body = [*map(as_statement, bindings), *self.block(node.body)]
        self.guard = outer_guard
        # A loop's `else` runs when it is out of items, and not after a `break`.
        end = self.site(written, "end")
        end.assigned = item
        end.decides = decided
        node.orelse = [as_statement(hook("ended", written, end.index)), *self.block(node.orelse)]

    def deletion(self, node: ast.Delete) -> list[ast.stmt]:
        """Turns `del cells[index]` into `del cells[HOOKS.deleting(index)]`."""
        for target in node.targets:
            if isinstance(target, ast.Subscript) and not contains(target.slice, ast.Slice):
                first = len(self.sites)
                container = self.operand(target.value)
                key = self.operand(target.slice)
                target.value = container
                target.slice = hook("deleting", target, self.site(node, "change", first).index, key)
        return [node]

    def loop(self, node: ast.For | ast.comprehension) -> list[ast.expr]:
        """Makes a loop's items the guard of what follows. Returns the hooks for its variables."""
        written = node.iter
        items = self.expression(written)
        whole = self.sites[-1]
        item = self.site(written, "loop")
        item.assigned = whole
        node.iter = hook("each", written, item.index, items)
        self.guard = item
        return list(self.target(node.target, item))

    def assignment(self, node: ast.Assign | ast.AnnAssign | ast.AugAssign) -> list[ast.expr]:
        """Rewrites an assignment, and returns the hooks that must follow it."""
        if not node.value:
            return []
        node.value = self.expression(node.value)
        assigned = self.sites[-1]
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        bindings = [binding for target in targets for binding in self.target(target, assigned)]
        if isinstance(node, ast.AugAssign):
            self.sites[-1].kind = "update"
        return bindings

    def target(
        self, node: ast.expr, assigned: Site, path: tuple[int, ...] = ()
    ) -> Iterator[ast.expr]:
        """Rewrites what is assigned to, and yields a hook for each variable in it."""
        first = len(self.sites)
        if isinstance(node, (ast.Tuple, ast.List)):
            for index, inner in enumerate(node.elts):
                yield from self.target(inner, assigned, (*path, index))
            return
        if isinstance(node, ast.Name):
            site = self.site(node, "variable")
            site.name = node.id
            yield hook("bound", node, site.index, ast.Name(node.id, ast.Load()))
        elif isinstance(node, ast.Attribute):
            owner = self.operand(node.value)
            site = self.site(node, "store", first)
            site.name = node.attr
            node.value = hook("attributes", node, site.index, owner)
        elif isinstance(node, ast.Subscript):
            site = self.item_target(node)
        else:
            return
        site.assigned = assigned
        site.path = path

    def item_target(self, node: ast.Subscript) -> Site:
        """Turns `board[r][c] = x` into `HOOKS.items(board)[r][c] = x`."""
        first = len(self.sites)
        can_wait = not contains(node.slice, ast.Call, ast.NamedExpr)
        outer = node.value if isinstance(node.value, ast.Subscript) else node
        owner = self.operand(outer.value)
        outer.slice = self.operand(outer.slice)
        if outer is not node:
            node.slice = self.operand(node.slice)
        site = self.site(node, "store", first)
        outer.value = hook("items", outer, site.index, owner, outer is not node, can_wait)
        return site

    def operand(self, node: ast.expr) -> ast.expr:
        return self.expression(node, is_operand=True)

    def expression(self, node: ast.expr, is_operand: bool = False) -> ast.expr:
        """Rewrites an expression. Its own site is then the last of `self.sites`."""
        first = len(self.sites)
        outer_guard = self.guard
        is_change = changed_container(node) is not None
        self.rewrite_operands(node)
        self.guard = outer_guard
        has_slice = isinstance(node, ast.Tuple) and ast.Slice in map(type, node.elts)
        if has_slice or isinstance(node, (ast.Slice, ast.Starred, ast.FormattedValue)):
            # These are no values, and can't be passed to a hook.
            return node
        change = self.site(node, "change") if is_change else None
        mismatch = self.site(node, "mismatch") if is_equality(node) else None
        site = self.site(node, KINDS.get(type(node), "other"), first)
        site.change = change
        site.mismatch = mismatch
        site.is_operand = is_operand
        if isinstance(node, ast.Name):
            site.name = node.id
        elif isinstance(node, ast.Attribute):
            site.name = node.attr
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            site.name = node.func.attr
        elif isinstance(node, ast.Compare):
            site.operators = [type(operator).__name__ for operator in node.ops]
        elif isinstance(node, ast.BinOp):
            site.operators = [type(node.op).__name__]
        elif isinstance(node, ast.Yield):
            # The hook goes inside, so that it runs before the value's receiver does.
            node.value = hook("value", node, site.index, node.value)
            return node
        return hook("value", node, site.index, node)

    def rewrite_operands(self, node: ast.expr) -> None:
        if isinstance(node, ast.Call):
            self.call(node)
        elif isinstance(node, ast.IfExp):
            node.test = self.test(node.test)
            node.body = self.operand(node.body)
            node.orelse = self.operand(node.orelse)
        elif isinstance(node, COMPREHENSIONS):
            for clause in node.generators:
                bindings = [] if clause.is_async else self.loop(clause)
                clause.ifs = [*bindings, *map(self.test, clause.ifs)]
            if isinstance(node, ast.DictComp):
                node.value = self.operand(node.value)
            else:
                node.elt = self.operand(node.elt)
        elif isinstance(node, ast.Dict):
            node.values = [self.operand(value) for value in node.values]
        elif isinstance(node, ast.JoinedStr):
            for part in node.values:
                if isinstance(part, ast.FormattedValue):
                    part.value = self.operand(part.value)
        elif isinstance(node, (ast.NamedExpr, ast.Starred)):
            node.value = self.operand(node.value)
        elif type(node).__name__ != "TemplateStr":
            for name, field in ast.iter_fields(node):
                if isinstance(field, ast.expr):
                    setattr(node, name, self.operand(field))
                elif isinstance(field, list) and field and isinstance(field[0], ast.expr):
                    setattr(node, name, [self.operand(item) for item in field])

    def call(self, node: ast.Call) -> None:
        start = len(self.sites)
        # The sites of its arguments, each with its keyword.
        arguments: list[tuple[Site, str | None]] = []
        if isinstance(node.func, ast.Attribute):
            node.func.value = self.operand(node.func.value)
            arguments.append((self.sites[-1], None))
            if node.func.attr in ("update", "setdefault"):
                site = self.site(node, "store")
                node.func.value = hook("items", node, site.index, node.func.value, False, False)
        elif not isinstance(node.func, ast.Name):
            node.func = self.operand(node.func)
        for index, argument in enumerate(node.args):
            node.args[index] = self.operand(argument)
            arguments.append((self.sites[-1], "*" if isinstance(argument, ast.Starred) else None))
        for keyword in node.keywords:
            keyword.value = self.operand(keyword.value)
            arguments.append((self.sites[-1], keyword.arg or "*"))
        for site, name in arguments:
            site.call_start = start
            site.keyword = name
