"""The report and the script are laid out in `resources/templates`."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from resources import FOLDER

TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER / "templates"),
    autoescape=select_autoescape(["html.jinja"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
