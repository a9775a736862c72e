"""A document as one self-contained HTML page."""

from base64 import b64encode
from html import escape

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from simkit.reporting.document import Document
from simkit.reporting.layout import lay_out
from simkit.reporting.wording import printable


def render_html(document: Document) -> str:
    environment = Environment(
        loader=PackageLoader("simkit.reporting.formats"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_without_controls,
    )
    environment.filters["base64"] = lambda data: Markup(b64encode(data).decode())
    environment.filters["kind"] = lambda block: type(block).__name__
    return environment.get_template("report.html").render(document=document, layout=lay_out(document))


def render_iframe(document: Document) -> str:
    """For a notebook, whose own styles the report's must leave alone."""
    page, title = escape(render_html(document)), escape(document.title)
    style = "width:100%;height:720px;border:1px solid #d5dae0;resize:vertical"
    return f'<iframe sandbox title="{title}" style="{style}" srcdoc="{page}"></iframe>'


def _without_controls(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
