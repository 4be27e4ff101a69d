"""Reading and writing users' files, and finding the grammars and rules that ship with dagproof."""

from os.path import realpath
from pathlib import Path

from dagproof.core.errors import DagproofError, LimitError, Source

MAX_INPUT_BYTES = 20_000_000


def bundled(relative: str) -> Path:
    """A file of grammar/ or rules/: inside the package in a wheel, at the root in a checkout."""
    package = Path(__file__).parent
    packaged = package / "bundled" / relative
    return packaged if packaged.exists() else package.parent.parent / relative


def read_source(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_INPUT_BYTES + 1), str(path))
    except OSError as error:
        raise unreadable(path, error) from None


def decode(content: bytes, name: str = "") -> Source:
    """UTF-8 text, with any BOM dropped and line endings made uniform."""
    if len(content) > MAX_INPUT_BYTES:
        raise LimitError(f"{name or 'the input'} is larger than {MAX_INPUT_BYTES // 10**6} MB")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        message = f"{name or 'the input'} is not UTF-8 text (line {line})"
        raise DagproofError(message, "save it as plain text, with the encoding UTF-8") from None
    return Source(text.replace("\r\n", "\n").replace("\r", "\n"), name)


def unreadable(path: Path, error: OSError) -> DagproofError:
    hint = "inside a file, paths start from that file's folder; otherwise from the working folder"
    return DagproofError(f"cannot read {path}: {error.strerror}", hint)


def write_file(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    from tempfile import TemporaryDirectory

    target = Path(realpath(path))
    try:
        if target.exists() and not target.is_file():
            raise DagproofError(f"cannot write {path}: it is not a plain file", "choose another name")
        with TemporaryDirectory(dir=target.parent, prefix=".dagproof-") as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        hint = "choose a folder that exists and that you may write to"
        raise DagproofError(f"cannot write {path}: {error.strerror}", hint) from None
