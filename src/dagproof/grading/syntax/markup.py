"""Takes LaTeX and Markdown off a line, and leaves one spelling for each symbol."""

import re
import unicodedata
from zlib import crc32

# Private characters mark what the markup meant: the edge of a formula, and a new item.
MATH, ITEM = "\ue000", "\ue001"

_COMMANDS = {
    "→": "to rightarrow longrightarrow rightarrowtail mapsto xrightarrow ra",
    "←": "gets leftarrow longleftarrow la",
    "↔": "leftrightarrow longleftrightarrow",
    "⇒": "implies Rightarrow Longrightarrow therefore iff Leftrightarrow Longleftrightarrow vdash models",
    "Pr": "Pr",
    "l": "ell",
    "⇐": "impliedby Leftarrow Longleftarrow",
    "⫫": "amalg perp bot indep independent ci Perp upmodels Vbar CI ind dsep perpp",
    "¬⫫": "nperp nindep nci notindep dep notperp nVbar nind",
    "⊤": "top",
    "|": "mid vert given",
    "∅": "emptyset varnothing",
    "∪": "cup",
    "∩": "cap",
    "∖": "setminus",
    "∈": "in subseteq subset",
    "∉": "notin",
    "≠": "ne neq",
    "¬": "not neg lnot centernot",
    "…": "dots ldots cdots",
    "-": "sim textendash",
    "⟨": "langle",
    "⟩": "rangle",
    "⦃": "lbrace",
    "⦄": "rbrace",
    "✓": "checkmark",
    " and ": "land wedge",
    " because ": "because",
    "   ": "quad qquad hfill",
    ITEM: "item",
    ".": "qed square blacksquare Box qedhere",
    "": """left right big Big bigl bigr Bigl Bigr noindent displaystyle hline toprule midrule bottomrule
        centering nonumber notag medskip smallskip bigskip par newline text textbf textit textrm texttt textsc
        textsf emph underline mathrm mathbf mathit mathsf mathcal mathbb boldsymbol bm operatorname mbox boxed
        mathrel paragraph section subsection subsubsection intertext bf it rm ensuremath bullet""",
}
_SYMBOL_OF = {name: symbol for symbol, names in _COMMANDS.items() for name in names.split()}
_NESTED = r"(?:[^{}]|\{[^{}]*\})*+"
_SUBSTITUTIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<!\S)%.*|\\(?:begin|end)\{\w+\*?\}(?:\{[^{}]*\}|\[[^\]]*\])?|\\[hv]space\*?\{[^{}]*\}", ""),
        (r"\\tag\*?\{\(?([^{}]*?)\)?\}", r" (\1) "),
        (r"\\(?:label|eqref|c?ref)\{([^{}]*)\}", lambda found: f" (e{crc32(found[1].encode()) % 1000}) "),
        (r"\\\\(?:\[[^\]]*\])?", " "),
        (r"\\!|\\(?:left|right)\.", ""),
        (rf"\\(?:overset|underset|stackrel)\{{({_NESTED})\}}\{{([^{{}}]*)\}}", r" \2 by \1 , "),
        (rf"\\x(?:Right|Long)\w*arrow\{{({_NESTED})\}}", r" ⇒ by \1 , "),
        (r"(\\[A-Za-z]+)(?=\\)", r"\1 "),
        (r"\\(?:[,;: ]|$)|~", " "),
        (r"\$+|`+|\\[()\[\]]", MATH),
        (r"\\\{", "⦃"),
        (r"\\\}", "⦄"),
        (r"\\\|", "∣"),
        (r"\\([_&#%])", r"\1"),
        (r"_\{(\w+)\}", r"_\1"),
        (r"\{\}(?=\s*\\)|(?<=\\item)\[([^\]]*)\]", lambda found: f" {found[1]} " if found[1] else ""),
    )
]
_ARGUMENT = re.compile(r"\\([A-Za-z]+)\*?\{([^{}]*)\}")
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_NOTATION = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?:_\|\|?_|[⫫⊥⟂╨∐](?:\s?[⫫⊥⟂])?)(?:_[A-Za-z](?![A-Za-z0-9]))?", "⫫"),
        (r"⫫\u0338|_\|/\|_|(?:\bnot|[¬!/])\s*⫫|⊤\s?⊤|⫪", "⫮"),
        (r"¬\s*∈", "∉"),
        (r"<[-–—]{1,2}>|[⟷⇄]", "↔"),
        (r"<?={1,2}>|[⟹∴⊢⇔⟺]", "⇒"),
        (r"[-–—−]{1,3}>|[⟶➔➝➞🡪\uf0e0]", "→"),
        (r"<[-–—−]{1,3}|[⟵🡨\uf0df]", "←"),
        (r"\.\s?\.\s?\.+|[⋯]|···", "…"),
        (
            r"\b([A-Za-z]{1,20})_?(\d{1,2}),\s*…\s*,?\s*\1_?(\d{1,2})\b",
            lambda found: _spelled_out(*found.groups()),
        ),
        (r"(?<=\w) ([<>]) (?=\w+(?: [<>] |\s*$|\s+[^,\s]))", lambda found: "←" if found[1] == "<" else "→"),
        (r"_\{(\w+)\}", r"_\1"),
        (r"\(?\bG(?:_\w+)?\)?\^\{?[mM]\}?|\bM\[G[^\[\]]{0,20}\]", " the moral graph "),
        (r"\b(?:I_[lℓ]|Markov)\(G\)", " the local Markov property "),
        (r"\b(Pa|(?:Non_?)?Descendants)_(\w+)", r"\1(\2)"),
        (r"(?<=[pP]aths )()(\d)\s?[-–]{1,2}\s?(\d)\b", lambda found: _spelled_out(*found.groups())),
        (r"!=", "≠"),
        (r"\bQ\.E\.D\b", "QED"),
        (r"\b[iI]\.e\.", "in other words"),
        (r"\b[eE]\.g\.", "for example"),
        (rf"(\bin|∈|∉)[\s{MATH}]*I\(G\)", lambda found: " is not implied" if found[1] == "∉" else " implied"),
        (r"\bw/(o?)(?= )", lambda found: "without" if found[1] else "with"),
        (r"[’‘′]", "'"),
        (r"(?<=\))_[A-Za-z]\b|[\u200b\ufeff\ufe0f]", ""),
        (r"\*+|(?<!\w)_+(?=\w)|(?<=[^\W_]|[.:])_+(?!\w)", ""),
        (r"⟨([^⟨⟩⫫]*+⫫[^⟨⟩]*+)⟩", r"(\1)"),
        (r"[⦃⟨]", "{"),
        (r"[⦄⟩]", "}"),
        (r"[∎□■◻▪]", "."),
    )
]
_QUOTATION = re.compile(r"^(?:\s*>)+")
_BULLET = re.compile(r"^\s*(?:[-*+•◦‣·–—▪]\s+|#{1,6}\s+|[•◦‣])")
_MAX_NESTING, _MAX_SPELLED_OUT = 6, 12


def unmarked(line: str) -> str:
    line = _BULLET.sub(ITEM, _QUOTATION.sub("", unicodedata.normalize("NFC", line)))
    if "\\" in line or "$" in line or "`" in line or "_{" in line:
        for pattern, replacement in _SUBSTITUTIONS:
            line = pattern.sub(replacement, line)
        for _ in range(_MAX_NESTING):
            line = _ARGUMENT.sub(lambda found: _symbol(found[1]) + found[2], line)
        line = _COMMAND.sub(lambda found: _symbol(found[1]), line)
    for pattern, replacement in _NOTATION:
        line = pattern.sub(replacement, line)
    return line


def _spelled_out(stem: str, first: str, last: str) -> str:
    """X1, …, X4."""
    numbers = range(int(first), int(last) + 1)
    if not 1 < len(numbers) <= _MAX_SPELLED_OUT:
        return f"{stem}{first} ⧵ {stem}{last}"
    return ", ".join(f"{stem}{number}" for number in numbers)


def _symbol(command: str) -> str:
    """An unknown command stays as it is, and makes its sentence unreadable."""
    if command in _SYMBOL_OF:
        return _SYMBOL_OF[command]
    return greek_letter(command.removeprefix("var")) or f"⧵{command} "


def greek_letter(name: str) -> str:
    """The letter of this name, or "" if there is none."""
    size = "CAPITAL" if name[:1].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {size} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}")
    except KeyError:
        return ""
