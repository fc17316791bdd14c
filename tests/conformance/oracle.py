"""Answers questions about Python source with CPython's own parser.

Each line of input is a JSON list of a function below and its arguments, and each line of
output is its result.
"""

import ast
import io
import json
import sys
import tokenize
from pathlib import Path

from export import configure, encode, library_files


def files(every: int) -> list[str]:
    return [str(path) for path in library_files(every)]


def read(path: str) -> str | None:
    """The text of a file, with its byte-order mark and line endings, if it is valid Python."""
    data: bytes = Path(path).read_bytes()
    try:
        ast.parse(data)
    except SyntaxError:
        return None
    encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
    # CPython takes any bytes in a comment of a UTF-8 file.
    return data.decode(encoding.removesuffix("-sig"), errors="replace")


def tree(text: str) -> ast.Module | None:
    try:
        return ast.parse(text.removeprefix("\ufeff"))
    except (SyntaxError, ValueError):
        return None


def parse(text: str) -> object:
    return encode(tree(text))


def have_same_dump(left: str, right: str) -> bool:
    trees = [tree(left), tree(right)]
    return None not in trees and ast.dump(trees[0]) == ast.dump(trees[1])


def comments(text: str) -> list[tuple[int, int, str]]:
    """The line, the column in bytes and the text of each comment."""
    tokens = tokenize.generate_tokens(io.StringIO(text.removeprefix("\ufeff")).readline)
    return [
        (token.start[0], len(token.line[: token.start[1]].encode()), token.string)
        for token in tokens
        if token.type == tokenize.COMMENT
    ]


def main() -> None:
    configure()
    questions = {function.__name__: function for function in (files, read, parse, have_same_dump, comments)}
    for line in sys.stdin.buffer:
        name, *arguments = json.loads(line)
        print(json.dumps(questions[name](*arguments), separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main()
