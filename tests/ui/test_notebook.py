import pytest
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell()
    shell.shown = []
    monkeypatch.setattr(shell.display_pub, "publish", shell.shown.append)
    shell.run_line_magic("load_ext", "dagproof")
    return shell


def test_the_model_carries_over_and_can_be_handed_to_python(shell):
    shell.run_cell_magic("dagproof", "", '"<b>" -> M')
    shell.run_cell_magic("dagproof", "model", 'M -> Y\n"<b>" _||_ Y | M?')
    figure, proof = shell.shown
    assert "<svg" in figure["text/html"]
    assert "&lt;b&gt;" in proof["text/html"]
    assert "Answer: yes." in proof["text/plain"]
    model = shell.user_ns["model"]
    assert model.variables == ("<b>", "M", "Y")
    for shown in (model, model.independent("<b>", "Y")):
        assert "<svg" in shell.display_formatter.format(shown)[0]["text/html"]


def test_a_failed_cell_names_its_line_and_changes_nothing(shell):
    shell.run_cell_magic("dagproof", "", "A -> B")
    with pytest.raises(UsageError, match=r"line 3.*cycle"):
        shell.run_cell_magic("dagproof", "", "B -> C\nC -> A")
    with pytest.raises(UsageError, match="--full"):
        shell.run_cell_magic("dagproof", "--fool", "graph?")
    shell.run_cell_magic("dagproof", "model", "graph?")
    assert shell.user_ns["model"].variables == ("A", "B")


def test_a_long_answer_is_cut_with_a_word_unless_full(shell):
    program = "X -> {" + ", ".join(f"M{n}" for n in range(70)) + "} -> Y; paths(X, Y)?"
    shell.run_cell_magic("dagproof", "", program)
    shell.run_cell_magic("dagproof", "--full", program)
    cut, whole = (shown["text/plain"] for shown in shell.shown)
    assert "--full" in cut
    assert "Answer: 70 paths." in whole
