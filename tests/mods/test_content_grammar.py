import itertools

import pytest

from periple import Biome, Event, Game, JourneyPlan, MovementModifier, PeripleError, Terrain

LAVA = """
    [terrain.lava]
    name = "Lava"
    blocks = true
    color = "#d9480f"
    pattern = "waves"
"""


def faults(*mods):
    with pytest.raises(PeripleError) as caught:
        Game.load(mods)
    return str(caught.value)


def test_the_kernel_boots_with_every_plugin_off():
    game = Game.load(shipped=False)
    assert not game.mods
    assert not game.content.all(Terrain)
    assert game.hook.periple_terrain_types() == []


def test_an_entry_gets_its_mods_namespace(mod):
    assert Game.load([mod("hot", LAVA)]).content.get(Terrain, "hot:lava").blocks is True


def test_ids_ignore_case_and_spaces(mod):
    folder = mod(
        "hot",
        LAVA.replace("terrain.lava", "Terrain.LAVA") + '[movement.m]\nname="m"\non = " Lava "',
    )
    assert Game.load([folder]).content.get(MovementModifier, "hot:m").on == ("hot:lava",)


def test_a_bare_id_is_the_mods_own_then_bases(mod):
    text = '[terrain.sand]\nextends = "sand"\n[movement.m]\nname = "m"\non = ["sand", "grass"]'
    modifier = Game.load([mod("own", text)]).content.get(MovementModifier, "own:m")
    assert modifier.on == ("own:sand", "base:grass")


def test_a_patch_changes_one_field_and_reaches_heirs(mod):
    heir = mod("heir", '[biome.wood]\nextends = "forest"\nname = "Wood"')
    slow = mod("slow", '[patch.biome."base:forest"]\nkm_per_cycle = 12')
    content = Game.load([heir, slow]).content
    forest, wood = content.get(Biome, "base:forest"), content.get(Biome, "heir:wood")
    assert (forest.name, forest.km_per_cycle, wood.km_per_cycle) == ("Forest", 12, 12)
    origin = content.origin(wood, "km_per_cycle")
    assert (origin.mod, str(origin.place)) == ("slow", f"{slow / 'mod.toml'}:5")


def test_unrelated_mods_add_to_and_remove_from_one_list_without_a_clash(mod):
    patch = '[patch.biome."base:forest"]\n'
    mods = [
        mod("a", patch + 'add.look.motifs = ["ruins"]'),
        mod("b", patch + 'add.look.motifs = "rocks"'),
        mod("c", patch + 'remove.look.motifs = ["pines"]'),
    ]
    game = Game.load(mods)
    assert game.content.get(Biome, "base:forest").look.motifs == ("trees", "ruins", "rocks")
    assert game.problems == []


def test_adding_to_a_list_that_was_written_as_one_word(mod):
    a = mod("a", '[movement.m]\nname = "m"\non = "sand"')
    b = mod("b", 'requires = ["a"]\n[patch.movement."a:m"]\nadd.on = ["dirt"]')
    assert Game.load([a, b]).content.get(MovementModifier, "a:m").on == ("base:sand", "base:dirt")


def test_tables_merge_by_key_and_keys_can_be_removed(mod):
    text = """
        [patch.event.swollen_ford]
        remove.choices = ["ferry"]
        remove.tables = "plains"
        tables.hills = 3
        choices.swim = { label = "Swim" }
    """
    ford = Game.load([mod("m", text)]).content.get(Event, "base:swollen_ford")
    assert list(ford.choices) == ["wade", "upstream", "swim"]
    assert ford.tables == {"base:hills": 3}


def test_a_journey_gains_and_loses_routes(mod):
    route = '{{ name = "{}", stages = [{{ biome = "plains", km = 5 }}] }}'.format
    a = mod(
        "a",
        f'[journey.j]\nparty.members = [{{name = "A"}}]\nroutes = [{route("One")}, {route("Two")}]',
    )
    b = mod(
        "b",
        'requires = "a"\n[patch.journey."a:j"]\n'
        f'add.routes = [{route("New")}]\nremove.routes = "One"',
    )
    plan = Game.load([a, b]).content.get(JourneyPlan, "a:j")
    assert [route.name for route in plan.routes] == ["Two", "New"]


def test_an_alias_keeps_a_renamed_id_working(mod):
    new = mod("hot", LAVA + '[alias.terrain]\nmagma = "lava"')
    old = mod("user", 'requires = ["hot"]\n[patch.terrain."hot:magma"]\nname = "Molten"')
    content = Game.load([new, old]).content
    assert content.get(Terrain, "hot:magma") is content.get(Terrain, "hot:lava")
    assert content.get(Terrain, "hot:lava").name == "Molten"


def test_a_rule_number_is_patched_but_keeps_its_sort(mod):
    good = mod("good", "[patch.rule.normal]\nvalue = 15")
    assert Game.load([good]).content.rule("base:normal") == 15
    assert "mod.toml:5" in faults(mod("bad", '[patch.rule.normal]\nvalue = "hard"'))


def test_a_clash_names_both_mods_the_field_and_the_winner_in_any_order(mod):
    mods = [
        mod(id, f"[patch.biome.forest]\nkm_per_cycle = {km}") for id, km in [("a", 5), ("b", 7)]
    ]
    for order in itertools.permutations(mods):
        game = Game.load(order)
        (clash,) = game.problems
        assert clash.warning
        assert all(word in clash.cause for word in ('"a"', '"b" wins', "km_per_cycle"))
        assert game.content.get(Biome, "base:forest").km_per_cycle == 7


@pytest.mark.parametrize(("relation", "km"), [('optional = ["b"]\n', 5), ("", 7)])
def test_there_is_no_clash_between_related_mods_or_equal_values(mod, relation, km):
    a = mod("a", f"{relation}[patch.biome.forest]\nkm_per_cycle = {km}")
    game = Game.load([a, mod("b", "[patch.biome.forest]\nkm_per_cycle = 7")])
    assert game.problems == []
    assert game.content.get(Biome, "base:forest").km_per_cycle == km


def test_a_patch_to_an_absent_optional_mod_is_skipped(mod):
    game = Game.load([mod("a", 'optional = ["far"]\n[patch.biome."far:x"]\nname = "X"')])
    assert "a" in game.mods


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (LAVA.replace("color", "colour"), 7, ['Unknown key "colour"', 'Did you mean "color"?']),
        (LAVA.replace('"waves"', '"wavs"'), 8, ['"waves"']),
        (LAVA.replace("#d9480f", "red"), 7, ["#rrggbb"]),
        (LAVA.replace('pattern = "waves"', ""), 4, ['"pattern" is missing']),
        (LAVA.replace("terrain.", "terain."), 4, ['Did you mean "terrain"?']),
        ('[biome.x]\nextends = "base:montain"', 5, ['Did you mean "mountain"?']),
        ('[patch.biome."base:forrest"]\nname = "F"', 4, ['Did you mean "forest"?']),
        ('[patch.biome.forest]\nname = "F"\nkm_per_cyle = 3', 6, ["km_per_cycle"]),
        ("[patch.biome.forest]\nkm_per_cycle = -3", 5, ["km_per_cycle"]),
        ("[patch.biome.forest]\nkm_per_cycle = 2,5", 5, ["point"]),
        ('[biome."base:forest"]\nname = "F"', 4, ["[patch.biome."]),
        ('[biome.a]\nextends = "b"\n[biome.b]\nextends = "a"', 7, ["circle", "m:a → m:b → m:a"]),
        ('[biome]\nname = "F"', 5, ["[biome.my_id]"]),
        (LAVA + 'image = "../../secret.png"', 9, ["outside"]),
        ("format = 2", 4, ["format 2", "Update"]),
    ],
)
def test_a_mistake_gets_its_file_line_and_cause(mod, text, line, words):
    folder = mod("m", text)
    report = faults(folder)
    assert f"{folder / 'mod.toml'}:{line}:" in report
    assert all(word in report for word in words), report


def test_every_error_is_reported_at_once(mod):
    files = {
        "content/a.toml": LAVA.replace("name", "nme"),
        "content/b.toml": "[biome.x\n",
        "content/c.toml": '[movement.m]\nname = "m"\non = "grss"',
    }
    report = faults(mod("m", files=files))
    assert all(place in report for place in ("a.toml:2", "b.toml:1", "c.toml:3"))


def test_code_makes_the_same_models_as_toml_and_knows_its_lines(mod):
    code = """
        from periple import Biome, MovementModifier, Terrain, hookimpl

        @hookimpl
        def periple_terrain_types():
            return [Terrain(id="lava", name="Lava", blocks=True, color="#d9480f",
                            pattern="waves")]

        @hookimpl
        def periple_biomes():
            return [Biome(id="ash", extends="mountain", km_per_cycle=8)]

        @hookimpl
        def periple_movement_modifiers():
            return [MovementModifier(id="hot", name="Hot", on=["lava"], speed=2)]
    """
    folder = mod("coded", code=code)
    content = Game.load([folder, mod("typed", LAVA)], trust=True).content
    coded, typed = (content.get(Terrain, f"{id}:lava") for id in ("coded", "typed"))
    assert coded.model_dump(exclude={"id"}) == typed.model_dump(exclude={"id"})
    assert str(content.origin(coded, "pattern").place) == f"{folder / 'plugin.py'}:6"
    assert content.get(Biome, "coded:ash").name == "Mountain"
    assert content.get(MovementModifier, "coded:hot").on == ("coded:lava",)


YARD = """
    ground = ["@.C"]
    legend."." = "grass"
    spawns.start = "@"
    things.hoard = { kind = "chest", at = "C", effects.gain = { rations = 1, ingredients = 2 } }
"""


def test_a_patch_changes_one_field_of_a_thing_in_a_maps_file(mod, playtest):
    patch = 'requires = ["a"]\n[patch.map."a:yard".things.{}]\neffects.gain.rations = 5'
    yard = mod("a", files={"maps/yard.toml": YARD})
    play = playtest(yard, mod("b", patch.format("hoard")))
    journey = play.walk("a:yard").journey
    before = journey.get("rations")
    play.go_to((2, 0))
    assert (journey.get("rations") - before, journey.get("ingredients")) == (5, 2)
    with pytest.raises(PeripleError, match=r'mod\.toml:\d.*Did you mean "hoard"'):
        playtest(yard, mod("b", patch.format("horde"))).walk("a:yard")
