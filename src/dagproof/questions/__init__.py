"""Each question as a function: the engine finds evidence, the kernel checks it, `explain` words it.

A module is imported on first use, so that a small question does not wait for the others.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dagproof.questions import (  # noqa: F401
        adjustment,
        axioms,
        comparison,
        data,
        equivalence,
        implications,
        independence,
        instruments,
        structure,
        theorems,
    )
else:

    def __getattr__(name: str) -> ModuleType:
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
