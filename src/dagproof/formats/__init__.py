"""Models in other tools' files, and in our own."""

from dagproof.core.errors import Source
from dagproof.core.theory import Theory


def read(source: Source) -> Theory | None:
    """The model in a foreign file. None means that the text is in our own language."""
    return None
