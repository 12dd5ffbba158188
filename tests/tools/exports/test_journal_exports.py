import base64
import io
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from periple import Game, Journey, PeripleError
from periple_tools.exports import export_journal

ODD = "<b>[size=9]Zoé"
FORMS = pytest.mark.parametrize("suffix", [".md", ".html"])
PLAN = """
name = "{name}"
start = "{name}"
secret = "SECRET journey"

[party]
rations = 20
members = [{{ name = "{name}" }}, {{ name = "Bo" }}]

[[routes]]
name = "{name}"
secret = "SECRET route"

[[routes.stages]]
name = "{name}"
biome = "plains"
km = 45
secret = "SECRET stage"
scenes = [{{ name = "An inn", text = "{name}", at = 15, secret = "SECRET scene" }}]

[[routes.stages]]
biome = "forest"
km = 90
"""
HIDDEN = """
cold = 7
difficulty = 3
scenes = [{ name = "SECRET ambush", at = 80 }]
forks = [{ route = "SECRET path", at = 60, hidden = true }]

[[routes]]
name = "SECRET path"
start = false
stages = [{ name = "SECRET bog", biome = "marsh", km = 10 }]
"""
OMENS = """
[mod]
id = "omens"
version = "1"
requires = ["base"]

[bonus.curse]
name = "SECRET curse"
to = "recovery"
add = -1
secret = true

[resource.doom]
name = "SECRET doom"
default = 3
secret = true

[condition.marked]
name = "SECRET mark"
secret = true
"""


class Rendered(HTMLParser):
    """An export as a browser would show it."""

    def __init__(self, path):
        super().__init__()
        self.source = path.read_text("utf-8")
        self.text, self.tags, self.links = "", set(), []
        markdown = MarkdownIt().enable(["table", "strikethrough"])
        self.feed(markdown.render(self.source) if path.suffix == ".md" else self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def exported(write, tmp_path, shared_game):
    def export(suffix, lines=(), *, name="Ana", more="", players=False, game=shared_game):
        plan = write("trip.toml", PLAN.format(name=name) + more)
        journey = Journey.open(game, plan, seed=1, events=False)
        for line in lines:
            journey.play(line)
        export_journal(journey, tmp_path / f"journal{suffix}", players)
        return Rendered(tmp_path / f"journal{suffix}")

    return export


@FORMS
def test_the_journal_tells_each_day_with_its_rolls(exported, suffix):
    text = exported(suffix, ["travel", "hunt : 14 3", "skip all"]).text
    for told in ("Day 1", "Morning", "An inn", "14 + 9", "Rations +3", "arrives on day 5"):
        assert told in text


@FORMS
def test_only_the_game_master_reads_secrets(exported, write, suffix):
    game = Game.load([write("omens/mod.toml", OMENS).parent])
    lines = ["secret SECRET note", "note Fine day", "set Bo marked true", "set doom 5", "skip 1"]
    lines += ["skip 1"]
    master = exported(suffix, lines, more=HIDDEN, game=game).text
    for secret in ("journey", "route", "stage", "scene", "ambush", "path", "note", "doom", "mark"):
        assert f"SECRET {secret}" in master
    assert "Cold 7" in master
    players = exported(suffix, lines, more=HIDDEN, game=game, players=True)
    assert "SECRET" not in players.source and "Fine day" in players.text


@FORMS
def test_the_players_export_is_that_of_a_journey_with_nothing_hidden(exported, suffix):
    def source(more, players):
        return exported(suffix, ["travel", "travel"], more=more, players=players).source

    assert source(HIDDEN, True) == source("", True)
    assert source(HIDDEN, False) != source("", False)


@FORMS
@pytest.mark.parametrize(
    "name", [ODD, "<script>x</script>&amp;", "[a](b) ![c](d) *e* _f_ `g` ~~h~~ | # {n}", "1. - x"]
)
def test_a_name_is_shown_as_typed(exported, suffix, name):
    lines = ["travel", "hunt : 3", f"note {name}"]
    odd, plain = exported(suffix, lines, name=name), exported(suffix, [*lines[:2], "note Ana"])
    assert odd.text.count(name) == plain.text.count("Ana") > 5
    assert odd.tags == plain.tags


def test_the_page_holds_its_map_and_needs_no_other_file(exported):
    def picture(page):
        (link,) = page.links
        return Image.open(io.BytesIO(base64.b64decode(link.partition(",")[2])))

    before, after = exported(".html"), exported(".html", ["skip all"])
    assert picture(after).width > 1000
    assert picture(before).tobytes() != picture(after).tobytes()
    assert all(url.startswith("data:") for url in re.findall(r"url\((.*?)\)", after.source))


def test_a_walk_with_no_road_exports(shared_game, tmp_path):
    for name in ("walk.md", "walk.HTML"):
        export_journal(Journey.roadless(shared_game), tmp_path / name)
        assert "Nothing has happened yet." in (tmp_path / name).read_text("utf-8")


def test_another_form_is_refused(shared_game, tmp_path):
    with pytest.raises(PeripleError, match=r"\.md or \.html"):
        export_journal(Journey.start(shared_game, "coast"), tmp_path / "journal.pdf")
    assert not list(tmp_path.iterdir())


def test_the_command_exports_either_version_in_french(cli, write, tmp_path):
    plan, page = write("trip.toml", PLAN.format(name=ODD)), tmp_path / "out.html"
    command = "journey", plan, "--lang", "fr", "--export", page
    assert cli(*command, input="skip all\n").exit_code == 0
    assert all(part in Rendered(page).text for part in ("Journal du MJ", "SECRET stage", ODD))
    assert cli(*command, "--players", input="skip all\n").exit_code == 0
    assert "Journal des joueurs" in Rendered(page).text and "SECRET" not in Rendered(page).source


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_samples_arrive_in_the_language_of_the_game(tmp_path, language):
    game = Game.load(language=language)
    for sample, km, day in (("coast", 180, 6), ("salt_and_ice", 155, 7)):
        journey = Journey.start(game, sample, seed=1, events=False)
        journey.play("skip all")
        assert (journey.arrived, journey.km, journey.day) == (True, km, day)
    journey = Journey.start(game, "coast", seed=1, events=False)
    journey.play("skip 9")
    export_journal(journey, tmp_path / "sample.md")
    secret = {"en": "She has seen the rider", "fr": "Elle a vu le cavalier"}[language]
    assert secret in Rendered(tmp_path / "sample.md").text
