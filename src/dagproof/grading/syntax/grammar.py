"""Runs grammar/proof.lark over tags, taking the longest stretch that parses."""

from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, UnexpectedInput

from dagproof.files import bundled, read_source

# A Lark tree, or None. Each leaf is a token whose text is the place of the tag that it stands for.
Parse = Any
# No rule needs more tags than this to tell that it has gone astray.
MAX_BACKTRACK = 40


@cache
def _parser() -> Lark:
    grammar = read_source(bundled("grammar/proof.lark")).text
    return Lark(grammar, parser="lalr", lexer="basic", start=["statement", "term", "clause"])


@lru_cache(maxsize=1 << 14)
def longest(start: str, tags: tuple[str, ...]) -> tuple[int, Parse]:
    """How many of the tags, from the first, make up a `start`, and their tree."""
    size = len(tags)
    for _ in range(MAX_BACKTRACK):
        if not size:
            break
        parser, fed = _parser().parse_interactive(start=start), 0
        try:
            for fed, tag in enumerate(tags[:size]):
                parser.feed_token(Token(tag, str(fed)))
            tree: Parse = parser.feed_token(Token("$END", ""))
        except UnexpectedInput:
            size = fed
        else:
            return size, tree
    return 0, None
