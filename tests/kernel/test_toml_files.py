import codecs
import random
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from periple import Document, Game, PeripleError, read_text

TRICKY = '''\
# a = "comment"
text = """
[not.a.table]
x = 1 \\"""
"""
"quoted.key" = 'a # b'
dotted . key = 1979-05-27 07:32:00
list = [
    1.5,  # ]
    { a = [1, 2], b = "}" },
]
[[routes]]
[[routes.stages]]
km = 1
[[routes]]
[[routes.stages]]
[[routes.stages]]
km = 2
'''


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (["text"], 2),
        (["quoted.key"], 6),
        (["dotted", "key"], 7),
        (["list", 1, "b"], 10),
        (["routes", 0, "stages", 0, "km"], 14),
        (["routes", 1, "stages", 1, "km"], 18),
        (["routes", 1, "stages", 0, "absent"], 16),
    ],
)
def test_each_key_knows_its_line(keys, line):
    assert Document.parse(TRICKY, "f.toml").place(*keys).line == line


VALUES = st.recursive(
    st.integers() | st.text() | st.booleans() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.dictionaries(st.text(max_size=5), VALUES, max_size=4))
def test_no_valid_file_throws_the_count_of_lines(data):
    text = tomli_w.dumps({"before": data}, multiline_strings=True) + "[the_end]\nlast = 1"
    assert Document.parse(text, "f").place("the_end", "last").line == text.count("\n") + 1


@pytest.mark.parametrize(
    "data",
    [
        "é\r\nb".encode(),
        "é\rb".encode(),
        "é\nb".encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + "é\r\nb".encode("utf-16-le"),
        codecs.BOM_UTF16_BE + "é\nb".encode("utf-16-be"),
    ],
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "f").write_bytes(data)
    assert read_text(tmp_path / "f") == "é\nb"


def test_another_encoding_is_named_with_its_line(tmp_path):
    (tmp_path / "f").write_bytes("a\nété".encode("cp1252"))
    with pytest.raises(PeripleError, match=r"f:2: .*UTF-8"):
        read_text(tmp_path / "f")


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 5000, "a" + ".a" * 200_000 + " = 1", "a = " + "[" * 60 + "]" * 60],
    ids=len,
)
def test_endless_nesting_is_refused(text):
    with pytest.raises(PeripleError, match="nested"):
        Document.parse(text, "f")


def test_a_mangled_mod_loads_or_is_refused_with_a_place(tmp_path):
    stored = Path(__file__).parents[1] / "mods/stored/format-1"
    lines = ["[mod]", 'id = "m"', 'version = "1"', 'requires = ["base"]']
    lines += (stored / "content/all.toml").read_text().splitlines()
    odd = [
        "1",
        "-1",
        "nan",
        '""',
        "[]",
        "{}",
        "[[]]",
        "true",
        '"a:b:c"',
        "{ a = {} }",
        "[{}]",
        "1979-05-27",
    ]
    luck, refused = random.Random(1), 0
    for _ in range(40):
        mangled = list(lines)
        for at in luck.sample(range(len(lines)), 2):
            key, equals, _ = lines[at].partition("=")
            mangled[at] = f"{key}= {luck.choice(odd)}" if equals else luck.choice(lines)
        (tmp_path / "mod.toml").write_text("\n".join(mangled))
        try:
            Game.load([tmp_path])
        except PeripleError as error:
            refused += 1
            assert all(problem.place.line for problem in error.problems), mangled
    assert refused > 20
