"""Brings the Chinese catalogue up to date with the source, and compiles it.

Run it, fill in the unfinished entries of the .ts file (Qt Linguist edits it), and run it again.
"""

import ast
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent, parse

from jinja2 import Environment, nodes

ROOT = Path(__file__).parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "fitscope_zh_CN.ts"
MARKERS = {"Note", "InputError", "tr"}
"""pyside6-lupdate knows only Qt's own `tr`, and the engine has no Qt."""
TERMINAL_ONLY = ROOT / "engine" / "cli"


def source_texts() -> Iterator[str]:
    files = [
        *sorted(ROOT.glob("engine/**/*.py")),
        *sorted(ROOT.glob("gui/**/*.py")),
        ROOT / "scripts" / "make_lessons.py",
    ]
    for file in files:
        if file.is_relative_to(TERMINAL_ONLY):
            continue
        calls = [
            node
            for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
            if isinstance(node, ast.Call)
        ]
        for call in sorted(calls, key=lambda call: call.lineno):
            # A more special kind of InputError passes its template up through `super().__init__`.
            passes_up = getattr(call.func, "attr", "") == "__init__" and file.is_relative_to(ROOT / "engine")
            text = call.args[0] if call.args else None
            if (getattr(call.func, "id", "") in MARKERS or passes_up) and isinstance(text, ast.Constant):
                yield str(text.value)
    for template in sorted(ROOT.glob("resources/templates/*")):
        for call in Environment().parse(template.read_text("utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", "") in MARKERS:
                yield call.args[0].value


def translations() -> dict[str, str]:
    messages = parse(CATALOGUE).iter("message") if CATALOGUE.exists() else ()
    return {message.findtext("source", ""): message.findtext("translation", "") for message in messages}


def write_catalogue(known: dict[str, str]) -> None:
    catalogue = Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    context = SubElement(catalogue, "context")
    SubElement(context, "name").text = "Fitscope"
    for text in dict.fromkeys(source_texts()):
        message = SubElement(context, "message")
        SubElement(message, "source").text = text
        SubElement(
            message, "translation", {} if known.get(text) else {"type": "unfinished"}
        ).text = known.get(text)
    indent(catalogue)
    ElementTree(catalogue).write(CATALOGUE, encoding="utf-8", xml_declaration=True)


if __name__ == "__main__":
    write_catalogue(translations())
    subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), CATALOGUE], check=True)
