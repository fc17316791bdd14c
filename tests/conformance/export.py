"""Prints what CPython's `ast` module makes of its standard library.

Each file gives five lines: its path, then as JSON its tree, the order in which a
`NodeVisitor` sees its nodes, and its tree after each of two `NodeTransformer`s.
"""

import argparse
import ast
import json
import sys
import sysconfig
import warnings
from pathlib import Path

LIBRARY: Path = Path(sysconfig.get_path("stdlib"))

# Sums without fields, which are values in Rust and not nodes.
VALUES = (ast.expr_context, ast.boolop, ast.operator, ast.unaryop, ast.cmpop)


def encode_constant(value: object) -> object:
    if value is None or value is Ellipsis:
        return repr(value)
    if isinstance(value, bool):
        return {"Bool": value}
    if isinstance(value, bytes):
        return {"Bytes": list(value)}
    if not isinstance(value, str):
        return {"Number": repr(value)}
    if any("\ud800" <= letter <= "\udfff" for letter in value):
        return {"CodePoints": [ord(letter) for letter in value]}
    return {"Str": value}


def encode(node: object) -> object:
    """The shape that serde's derives read."""
    if isinstance(node, list):
        return [encode(item) for item in node]
    if not isinstance(node, ast.AST):
        return node
    kind: type = type(node)
    if isinstance(node, VALUES):
        return kind.__name__
    fields: dict[str, object] = {}
    for name in node._fields + node._attributes:
        is_constant: bool = name == "value" and kind in (ast.Constant, ast.MatchSingleton)
        encoder = encode_constant if is_constant else encode
        fields["type_" if name == "type" else name] = encoder(getattr(node, name))
    return fields if kind.__base__ is ast.AST else {kind.__name__: fields}


def rust_name(kind: type) -> str:
    if kind.__base__ is ast.AST:
        return kind.__name__.title().replace("_", "")
    return rust_name(kind.__base__) + kind.__name__


class Order(ast.NodeVisitor):
    def __init__(self) -> None:
        self.steps: list[object] = []

    def visit(self, node: ast.AST) -> None:
        if not isinstance(node, VALUES):
            place = (node.lineno, node.col_offset) if node._attributes else None
            self.steps.append((rust_name(type(node)), place))
        super().visit(node)


class Simplify(ast.NodeTransformer):
    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        if not (isinstance(node.target, ast.Name) and isinstance(node.op, ast.Add)):
            return node
        read: ast.expr = ast.copy_location(ast.Name(node.target.id, ast.Load()), node.target)
        total: ast.expr = ast.copy_location(ast.BinOp(read, node.op, node.value), node)
        return ast.copy_location(ast.Assign([node.target], total), node)

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]

    def visit_Assert(self, node: ast.Assert) -> None:
        return None


class Desugar(ast.NodeTransformer):
    """New nodes are in column 0, and have the rest of their place from the statement replaced."""

    def replacing(self, old: ast.stmt, new: ast.stmt) -> ast.stmt:
        ast.copy_location(new, old).col_offset = 0
        return ast.fix_missing_locations(new)

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        error = ast.Call(ast.Name("AssertionError", ast.Load()), [node.msg] if node.msg else [], [])
        return self.replacing(node, ast.If(ast.UnaryOp(ast.Not(), node.test), [ast.Raise(error)], []))

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        return self.replacing(node, ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value)))

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        return [self.replacing(node, ast.Import([name])) for name in node.names]

    def visit_Pass(self, node: ast.Pass) -> None:
        return None


def write(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def configure() -> None:
    if sys.version_info[:2] != (3, 11):
        sys.exit("Python.asdl is the grammar of Python 3.11; run this with that version")
    sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    sys.setrecursionlimit(20_000)
    sys.set_int_max_str_digits(0)
    warnings.simplefilter("ignore")


def library_files(every: int) -> list[Path]:
    return sorted(path for path in LIBRARY.rglob("*.py") if "site-packages" not in path.parts)[::every]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth file")
    every: int = parser.parse_args().every
    configure()
    refused: int = 0
    for path in library_files(every):
        try:
            tree: ast.Module = ast.parse(path.read_bytes())
        except SyntaxError:
            # The library's tests hold files that are invalid on purpose.
            refused += 1
            continue
        order: Order = Order()
        order.visit(tree)
        print(path.relative_to(LIBRARY))
        write(encode(tree))
        write(order.steps)
        write(encode(Simplify().visit(tree)))
        write(encode(Desugar().visit(ast.parse(path.read_bytes()))))
    print(f"CPython: left out {refused} files that `ast.parse` refuses", file=sys.stderr)


if __name__ == "__main__":
    main()
