from hypothesis import given, settings
from hypothesis import strategies as st

from dagproof import Model
from dagproof.core.errors import nearest
from dagproof.session import lookalikes

NAMES = st.text("abcA1ß", min_size=1, max_size=8)


@settings(max_examples=500)
@given(NAMES, st.lists(NAMES, max_size=4))
def test_it_agrees_with_comparing_every_name(name, known):
    assert lookalikes.Lookalikes(known).has_one_for(name) == bool(nearest(name, known))


def test_many_new_latent_names_are_not_each_compared_with_every_variable(monkeypatch):
    compared = []
    monkeypatch.setattr(
        lookalikes, "nearest", lambda name, known: compared.extend(known) or nearest(name, known)
    )
    chain, hidden = (
        separator.join(f"{stem}{n}" for n in range(900))
        for separator, stem in ((" -> ", "v"), (", ", "hidden"))
    )
    assert len(Model.parse(f"{chain}; latent {hidden}").theory.graph.latent) == 900
    assert len(compared) < 900
