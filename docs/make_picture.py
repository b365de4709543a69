"""Draws docs/explain.svg from what `ruleit explain` prints: `python docs/make_picture.py`."""

import io
import re
from pathlib import Path

from rich.console import CONSOLE_SVG_FORMAT, Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from ruleit import Classifier
from ruleit.explanation.display import render

TEXT = "It is not yet clear that the bridge will hold."
COLUMNS = 104


def main() -> None:
    terminal = Console(file=io.StringIO(), record=True, width=COLUMNS, markup=False, highlight=False)
    terminal.print(Text.assemble(("$ ", "dim"), f'ruleit explain "{TEXT}"'))
    render(Classifier().explain(TEXT), terminal)
    terminal.print()
    # Rich's template fetches a font. Without it, the reader's own monospace font is used.
    template = re.sub(r"@font-face \{\{.*?\}\}|<!--.*?-->", "", CONSOLE_SVG_FORMAT, flags=re.DOTALL)
    template = template.replace("Fira Code,", "Menlo, Consolas, 'DejaVu Sans Mono',")
    picture = terminal.export_svg(title="", theme=MONOKAI, code_format=template, unique_id="explain")
    Path(__file__).with_name("explain.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
