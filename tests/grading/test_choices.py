"""The search for the likeliest reading, on a toy text whose sentences are each one pick."""

from types import SimpleNamespace

from dagproof.grading.choices import likeliest


def reader(sound, *, plainly_wrong=False):
    """`sound[i]` is the option that makes sense of sentence i."""

    def read(choices):
        picked = []
        for sentence, option in enumerate(sound):
            choices.begin(sentence)
            picked.append(choices.pick(0, 1, 2))
            if picked[-1] != option:
                break
        is_clean = picked == sound
        return SimpleNamespace(
            choices=choices,
            picked=picked,
            sound_words=len(picked) - (not is_clean),
            is_clean=is_clean,
            is_plainly_wrong=plainly_wrong and not is_clean,
        )

    return read


def test_one_pick_after_another_is_put_right():
    reading, contested = likeliest(reader([0, 2, 0, 1]), tries=10)
    assert (reading.picked, reading.choices.are_revised, contested) == ([0, 2, 0, 1], True, False)


def test_a_plain_error_is_contested_and_not_explained_away():
    reading, contested = likeliest(reader([0, 1], plainly_wrong=True), tries=10)
    assert (reading.picked, contested) == ([0, 0], True)


def test_the_search_stops_at_its_limit():
    reading, _ = likeliest(reader([2, 2, 2]), tries=2)
    assert not reading.is_clean
