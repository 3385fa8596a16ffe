"""The source of some classes and functions, with all that they use and nothing else."""

import ast
import inspect
import re
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from types import ModuleType
from typing import Any

FIELD = re.compile(r"(?m)^    (\w+): (?:(int|bool)\b(?! \|)|[^=\n]*[^=\s])")


class Excerpt:
    def __init__(self, wanted: Sequence[Any], user: str, field_types: Mapping[str, str]) -> None:
        """`user` is the code that follows. A member of a class is kept only if something mentions it."""
        self.field_types, self.wanted = field_types, [thing.__name__ for thing in wanted]
        self.mentioned: set[str] = set()
        mentioned = _names(user, ast.Attribute, "attr") | field_types.keys()
        while not mentioned <= self.mentioned:
            self.mentioned |= mentioned
            self.imports: set[str] = set()
            self.parts: dict[ast.stmt, str] = {}
            for thing in wanted:
                self._add(sys.modules[thing.__module__], thing.__name__)
            # Plain numbers stand together, at the top.
            constants = [text for text in self.parts.values() if re.fullmatch(r"[A-Z_, ]+ = [-\d].*", text)]
            rest = [text for text in self.parts.values() if text not in constants]
            self.text = "\n\n\n".join(filter(None, ["\n".join(constants), *rest]))
            mentioned = _names(self.text, ast.Attribute, "attr")

    def _add(self, module: ModuleType, name: str) -> None:
        for node in _read(module)[1].body:
            if name not in _defined(node) or node in self.parts:
                continue
            if isinstance(node, ast.Import | ast.ImportFrom):
                (alias,) = (alias for alias in node.names if (alias.asname or alias.name) == name)
                if (origin := getattr(node, "module", "")).startswith("engine."):
                    self._add(sys.modules[origin], alias.name)
                else:
                    self.imports.add(f"from {origin} " * bool(origin) + f"import {ast.unparse(alias)}")
            else:
                self.parts[node] = ""
                text = self._class(module, node) if isinstance(node, ast.ClassDef) else _plain(module, node)
                for used in sorted(_names(FIELD.sub(r"    \1", text), ast.Name, "id")):
                    self._add(module, used)
                del self.parts[node]  # So that it stands after what it uses.
                self.parts[node] = text

    def _class(self, module: ModuleType, node: ast.ClassDef) -> str:
        kept = [
            member
            for member in node.body
            if _defined(member) & {*self.mentioned, "__init__", "__post_init__"}
        ]
        methods = [_plain(module, member) for member in kept if isinstance(member, ast.FunctionDef)]
        values = "\n".join(
            _plain(module, member) for member in kept if not isinstance(member, ast.FunctionDef)
        )
        values = re.sub(r".*: ClassVar.*\n?", "", values)
        values = FIELD.sub(lambda m: f"    {m[1]}: {self.field_types.get(m[1], m[2] or 'float')}", values)
        body = "\n\n".join(filter(None, [values.rstrip(), *methods]))
        if not body and node.name not in self.wanted:
            return ""
        # A base class of which nothing is needed is left out.
        for base in (bases := [*map(ast.unparse, node.bases)]):
            self._add(module, base)
        bases = [base for base in bases if any(f"class {base}" in part for part in self.parts.values())]
        head = f"class {node.name}({', '.join(bases)}):".replace("()", "")
        about = _plain(module, node.body[0]) + "\n\n" if ast.get_docstring(node) else ""
        return "@dataclass\n" * bool(FIELD.search(values)) + f"{head}\n{about}{body or '    pass'}"


def _plain(module: ModuleType, node: ast.stmt) -> str:
    """As it is written, with its comments, but without the types in functions."""
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    text = "\n".join(_read(module)[0][first - 1 : node.end_lineno])
    text = re.sub(r"(?s)def (\w+)(\(.*?\)) -> .*?:\n", lambda m: f"def {m[1]}({_untyped(m[2])}):\n", text)
    return re.sub(r"(?m)^( {8,}[\w.]+): [^=\n]+ =", r"\1 =", text)


def _untyped(signature: str) -> str:
    function: Any = ast.parse(f"def f{signature}: ...").body[0]
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(function.args)


def _defined(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name for alias in node.names}
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def _names(code: str, kind: type[ast.AST], part: str) -> set[str]:
    return {getattr(node, part) for node in ast.walk(ast.parse(code)) if isinstance(node, kind)}


@cache
def _read(module: ModuleType) -> tuple[list[str], ast.Module]:
    source = inspect.getsource(module)
    return source.splitlines(), ast.parse(source)
