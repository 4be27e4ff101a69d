"""Writes a sheet's handout in the format that a file's ending picks."""

import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from dagproof.core.errors import DagproofError
from dagproof.explain.document import Block
from dagproof.files import write_file
from dagproof.render import html, latex, markdown, notebook, pdf, text
from dagproof.render.figures.shapes import Drawing
from dagproof.render.figures.svg import svg
from dagproof.session.sheet import Sheet
from dagproof.teaching.handout import Choices, handout, programs

ENDINGS = (".md", ".html", ".tex", ".pdf", ".ipynb", ".txt")

_LACKING = (
    "pdflatex lacks {} and will print [U+{:04X}] and the like; "
    "use lualatex with a font that has them, or write a .pdf"
)
_FIGURE_FILE = re.compile(r"figure-[0-9a-f]{12}\.svg")


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        hint = f"end the name in one of {', '.join(ENDINGS)}"
        raise DagproofError(f"the ending of {path.name} names no format that a handout comes in", hint)


def publish(sheet: Sheet, choices: Choices, path: Path) -> list[str]:
    """Returns warnings. The file is replaced only once the whole handout has been made."""
    check_ending(path)
    blocks = handout(sheet, choices)
    match path.suffix.lower():
        case ".md":
            _write_markdown(blocks, path)
        case ".tex":
            write_file(path, source := latex.document(blocks))
            if lacking := latex.beyond_pdflatex(source):
                return [_LACKING.format(" ".join(lacking[:10]) + " …" * (len(lacking) > 10), ord(lacking[0]))]
        case ".ipynb":
            write_file(path, notebook.document(blocks, [] if choices.questions_only else programs(sheet)))
        case ".pdf":
            write_file(path, pdf.document(blocks))
        case ".html":
            write_file(path, html.page(blocks))
        case ".txt":
            write_file(path, text.document(blocks))
    return []


def _write_markdown(blocks: Sequence[Block], path: Path) -> None:
    """The figures go in a folder beside the file, since GitHub shows no picture that is embedded."""
    folder, pictures = path.with_name(f"{path.stem}-figures"), dict[str, str]()

    def embed(drawing: Drawing) -> str:
        picture = svg(drawing)
        pictures[name := f"figure-{sha256(picture.encode()).hexdigest()[:12]}.svg"] = picture
        return f"![{markdown.alt_text(drawing.description)}]({quote(folder.name)}/{name})"

    content = markdown.document(blocks, embed) + "\n"
    try:
        if pictures:
            folder.mkdir(exist_ok=True)
        for name, picture in pictures.items():
            write_file(folder / name, picture)
        write_file(path, content)
        # A figure left from a run with solutions would give answers away.
        for file in folder.glob("figure-*.svg"):
            if _FIGURE_FILE.fullmatch(file.name) and file.name not in pictures:
                file.unlink()
    except OSError as error:
        hint = "choose a folder that exists and that you may write to"
        raise DagproofError(f"cannot keep the figures in {folder}: {error.strerror}", hint) from None
