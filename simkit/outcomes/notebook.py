"""Results as a notebook shows them."""

from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame

    from simkit.reporting.document import Document


def framed(document: "Document") -> str:
    """In a frame of its own, so that the report's styles leave the notebook alone."""
    from simkit.reporting.formats.html import render_html

    page, title = escape(render_html(document)), escape(document.title)
    style = "width:100%;height:720px;border:1px solid #d5dae0;resize:vertical"
    return f'<iframe sandbox title="{title}" style="{style}" srcdoc="{page}"></iframe>'


def tables(title: str, *frames: "DataFrame") -> str:
    shown = [frame.to_html(index=False, escape=True) for frame in frames if not frame.empty]
    return "\n".join([f"<h4>{escape(title)}</h4>", *shown])
