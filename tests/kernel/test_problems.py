import pytest

from periple import PeripleError, Place


@pytest.mark.parametrize(
    ("cause", "sentence"),
    [
        ("the well is dry", "The well is dry."),
        ("Is the well dry?", "Is the well dry?"),
        ('"km" is missing', '"km" is missing.'),
        ("base:well is dry", "base:well is dry."),
        ("well.toml is empty", "well.toml is empty."),
    ],
)
def test_a_cause_reads_as_a_sentence_and_names_keep_their_case(cause, sentence):
    assert str(PeripleError(cause)) == sentence
    assert str(PeripleError(cause, Place("a.toml", 3), "Dig.")) == f"a.toml:3: {sentence} Dig."
