"""The command words, for hints, help and completion."""

from typing import NamedTuple


class Usage(NamedTuple):
    example: str
    summary: str


COMMANDS = {
    "latent": Usage("latent U, V", "mark variables as unmeasured"),
    "remove": Usage("remove X -> C", "take away an arrow, a variable or an assumption"),
    "reset": Usage("reset", "start again with an empty model"),
    "model": Usage("model one { E -> L -> I }", "define a named model"),
    "use": Usage("use one", "switch to a named model"),
    "load": Usage(
        'load "model.dag"', "read a model: ours, dagitty, DOT, GML, BIF, bnlearn, Tetrad or Mermaid"
    ),
    "save": Usage('save "model.dag"', "write the model as .dag, .dagitty, .dot or .mmd"),
    "draw": Usage('draw "model.svg"', "write a figure of the model"),
    "assume": Usage("assume X _||_ Y | Z", "add a premise; `assume positive` allows intersection"),
    "rules": Usage('rules "mine.rules"', "assume inference rules of your own"),
    "exercise": Usage('exercise "Title"', "start an exercise of a sheet"),
    "note": Usage('note "Some prose."', "add prose to a sheet"),
    "exposure": Usage("exposure X", "mark the cause that `adjustments?` is about"),
    "outcome": Usage("outcome Y", "mark the effect that `adjustments?` is about"),
    "adjusted": Usage("adjusted Z", "force a variable into the sets of `adjustments?`"),
    "selected": Usage("selected S", "condition every question on a variable"),
}


FILE_COMMANDS = ("load", "rules", "save", "draw")
