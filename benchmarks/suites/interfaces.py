"""Every question of the language, with its explanation, through the API, `ask` and `solve`."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import graphs
from benchmarks.harness import Inputs, Row, duration, medians
from benchmarks.suites.process import ASK, output
from dagproof import Model
from dagproof.session.catalog import QUESTIONS

INDEPENDENCE = [f"X _||_ Y | parents(X) by {method}?" for method in ("paths", "moral", "axioms", "algebra")]


def program(size: int) -> str:
    """A random model whose last nodes have the names that the questions' examples use."""
    names = {f"V{size - back}": name for back, name in enumerate("XYZW", 1)}
    arrows = [(names.get(a, a), names.get(b, b)) for a, b in graphs.sparse(size, seed=3)]
    model = graphs.program([arrow for arrow in arrows if arrow != ("Y", "X")])
    return f"model one {{\n{model}}}\nmodel two {{\n{model}Y -> X\n}}\nuse one\n"


def run(inputs: Inputs) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        table, sheet = Path(folder, "data.csv"), Path(folder, "sheet.dag")
        for size in (8, 60):
            text = program(size)
            model = Model.parse(text)
            model.simulate(1_000).to_csv(table, index=False)
            for example in [*INDEPENDENCE, "blanket(X)?", *(usage.example for usage in QUESTIONS.values())]:
                question = example.replace("data.csv", table.as_posix())
                if question == "closure?" and size > 20:
                    continue  # Past its stated limit.
                sheet.write_text(text + question)
                api, ask, solve = medians(
                    partial(lambda model, question: str(model.ask(question)), model, question),
                    partial(output, *ASK, "-", stdin=text + question),
                    partial(output, *ASK[:-1], "solve", str(sheet), "-o", str(sheet.with_suffix(".html"))),
                    rounds=1,
                )
                shown = example.replace("|", "\\|")
                yield Row(f"{size} nodes, `{shown}` (`ask` {duration(ask)}, `solve` {duration(solve)})", api)
