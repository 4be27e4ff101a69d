"""Runs the examples in the README and in docs/, each page in an empty folder with examples/ in it.

```pycon      is a doctest.
```console    has `$ dagproof ...` lines, each followed by its output; `...` stands for any text.
```dag NAME   is written to the file NAME for later examples, whatever its language.
```dag        with no name is a program that must run.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, cli):
    shutil.copytree(ROOT / "examples", "examples")
    namespace = {}
    for language, name, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(body, encoding="utf-8")
        elif language == "dag":
            result = cli("ask", "-", stdin=body)
            assert result.exit_code == 0, result.output
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(body, namespace, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            namespace = example.globs
        elif language == "console":
            for command, expected in re.findall(r"^\$ dagproof (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
                output = cli(*shlex.split(command)).output
                assert doctest.OutputChecker().check_output(expected, output, FLAGS), f"{command}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
