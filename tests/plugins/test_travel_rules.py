"""Tests, the day, Travel and getting lost."""

from fractions import Fraction

import pytest

from journeys import each, member, modded, play, said, set_out, stage
from periple import Refused

DAY = ("travel", "travel", "camp : pass", "sleep")
TO_NIGHT = ("wait", "wait", "wait")
RIDERS = [member("Ana", mounted=True), member("Bo", mounted=True)]


def travels_to_arrive(journey):
    count = 0
    while not journey.arrived:
        line = DAY[("morning", "afternoon", "evening", "night").index(journey.state()["cycle"])]
        journey.play(line)
        count += line == "travel"
    return count


@pytest.mark.parametrize(("face", "decent"), [(8, False), (9, True)])
def test_a_normal_test_is_d20_plus_skill_against_19(shared_game, face, decent):
    assert play(set_out(shared_game), f"Ana=camp : {face}")["decent_camp"] is decent


@pytest.mark.parametrize(("size", "lowest"), [(1, 9), (2, 7), (3, 5), (5, 5)])
def test_each_helper_adds_two_up_to_four(shared_game, size, lowest):
    journey = set_out(shared_game, members="ABCDE"[:size])
    assert not play(journey, f"camp : {lowest - 1}")["decent_camp"]
    assert play(journey, f"camp : {lowest}")["decent_camp"]


def test_the_most_skilled_rolls_and_a_kit_adds_two_to_camps_only(shared_game):
    members = ["Ana", member("Bo", skills={"tinkering": 13}), "Cy"]
    journey = set_out(shared_game, members=members, party={"travel_kit": True})
    (check,) = journey.preview("camp").checks
    assert (check.member.name, check.bonus.value) == ("Bo", 19)
    assert journey.preview("hunt").checks[0].bonus.value == 14


def test_a_day_is_four_cycles_of_one_choice_each(shared_game):
    journey = set_out(shared_game)
    seen = [(s["day"], s["cycle"]) for s in (play(journey, "wait") for _ in range(4))]
    assert seen == [(1, "afternoon"), (1, "evening"), (1, "night"), (2, "morning")]


@pytest.mark.parametrize("line", ["Ana=travel", "Ana=sleep Bo=hunt", "Ana=hunt Bo=travel"])
def test_travel_and_sleep_take_the_whole_group(shared_game, line):
    with pytest.raises(Refused, match="whole group"):
        set_out(shared_game).play(line)


def test_members_act_in_the_partys_order_a_shared_test_at_its_first_member(shared_game):
    journey = set_out(shared_game, members=("Ana", "Bo", "Cy", "Di"))
    state = play(journey, "Di=gather Cy=fish Bo=camp Ana=hunt : pass 6 fail pass 3")
    assert (state["rations"], state["decent_camp"], state["ingredients"]) == (30, False, 3)


@pytest.mark.parametrize("line", ["hunt", "camp", "explore", "travel", "Ana=gather"])
def test_every_test_is_at_25_at_night(shared_game, line):
    journey = set_out(shared_game)
    play(journey, "travel", "travel", "wait")
    assert {check.threshold.value for check in journey.preview(line).checks} == {25}


def test_sleepers_keep_the_normal_threshold_at_night(shared_game):
    journey = set_out(shared_game)
    play(journey, *TO_NIGHT, "sleep : 9 8")
    assert each(journey, "hp") == [14, 12]


@pytest.mark.parametrize(
    ("biome", "km"),
    {
        "plains": 15,
        "forest": 15,
        "hills": 15,
        "mountain": 10,
        "marsh": 10,
        "desert": 10,
        "ice": 10,
    }.items(),
)
def test_one_travel_covers_the_biomes_distance(shared_game, biome, km):
    assert play(set_out(shared_game, stage(biome)), "travel")["km"] == km


def test_what_is_left_of_a_cycle_goes_at_the_next_stages_rate(shared_game):
    journey = set_out(shared_game, stage("plains", 10), stage("mountain", 70))
    journey.play("travel")
    assert journey.km == Fraction(40, 3)


@pytest.mark.parametrize(("last", "travels", "day"), [("hills", 12, 6), ("mountain", 14, 7)])
def test_180_km_take_six_days_or_seven_with_mountains(shared_game, last, travels, day):
    journey = set_out(shared_game, stage("plains", 60), stage("forest", 70), stage(last, 50))
    assert (travels_to_arrive(journey), journey.day, journey.km) == (travels, day, 180)


def test_distances_are_exact_where_floats_would_add_a_travel(shared_game):
    journey = set_out(shared_game, stage("plains", 10), stage("mountain", 70), stage("plains", 20))
    assert travels_to_arrive(journey) == 9
    assert travels_to_arrive(set_out(shared_game, *[stage(km=0.1)] * 150)) == 1


def test_foothills_and_a_cold_pass_arrive_a_day_before_the_road_with_less_hp(shared_game):
    road = set_out(shared_game, stage("plains", 120))
    crossing = set_out(
        shared_game, stage("hills", 60), stage("mountain", 20, cold=2, gruelling=True)
    )
    all_mountain = set_out(shared_game, stage("mountain", 80))
    assert [travels_to_arrive(j) for j in (road, crossing, all_mountain)] == [8, 6, 8]
    assert each(crossing, "hp") < each(road, "hp")


def test_the_third_travel_tests_each_member_at_22_after_the_distance(shared_game):
    journey = set_out(shared_game)
    assert play(journey, "travel", "travel", "travel : 12 11")["km"] == 45
    assert each(journey, "exhausted") == [False, True]
    with pytest.raises(Refused, match=r"Exhausted \(Bo\)"):
        journey.play("travel")


def test_travels_are_counted_by_day_whatever_comes_between(shared_game):
    journey = set_out(shared_game)
    play(journey, "travel", "sleep", "travel", "travel : pass fail pass")
    assert each(journey, "exhausted") == [True, False]


def test_the_fourth_travel_exhausts_everyone_with_no_test(shared_game):
    journey = set_out(shared_game)
    play(journey, "travel", "travel", "travel : pass pass")
    with pytest.raises(Refused, match="left over"):
        journey.play("travel : pass pass")
    assert play(journey, "travel : pass")["km"] == 60
    assert each(journey, "exhausted") == [True, True]
    with pytest.raises(Refused):
        journey.play("travel")


def test_mounts_spare_the_forced_march_and_need_one_sleep_after_a_fourth(shared_game):
    journey = set_out(shared_game, members=RIDERS)
    play(journey, "travel", "travel")
    assert journey.preview("travel").checks == ()
    state = play(journey, "travel", "travel : pass")
    assert (state["km"], state["mounts_exhausted"]) == (60, True)
    assert each(journey, "exhausted") == [False, False]
    with pytest.raises(Refused, match="Mounts"):
        journey.play("travel")
    assert play(journey, "sleep : fail fail", "travel")["km"] == 75


def test_one_member_on_foot_makes_it_a_forced_march_for_all(shared_game):
    journey = set_out(shared_game, members=[RIDERS[0], "Bo"])
    play(journey, "travel", "travel", "travel : fail pass")
    assert each(journey, "exhausted") == [True, False]


def test_the_gm_may_call_for_orientation_at_no_cost_in_time(shared_game):
    journey = set_out(shared_game)
    state = play(journey, "orient : 6")
    assert (state["lost"], state["cycle"]) == (True, "morning")
    assert not play(journey, "orient : 7")["lost"]


def test_a_lost_group_covers_nothing_until_a_test_passes(shared_game):
    journey = set_out(shared_game)
    state = play(journey, "orient : fail", "travel : fail")
    assert (state["km"], state["lost"]) == (0, True)
    state = play(journey, "travel : pass")
    assert (state["km"], state["lost"]) == (15, False)


def test_failed_travels_count_and_the_guide_rolls_before_the_march(shared_game):
    journey = set_out(shared_game, stage(way="wild"))
    state = play(journey, "travel : fail", "travel : fail", "travel : fail pass fail")
    assert (state["km"], each(journey, "exhausted")) == (0, [False, True])


def test_a_wild_way_tests_only_the_days_first_travel(shared_game):
    journey = set_out(shared_game, stage(way="wild"))
    play(journey, "wait", "travel : pass")
    with pytest.raises(Refused, match="left over"):
        journey.play("travel : pass")


def test_on_a_border_the_way_ahead_decides(shared_game):
    into = set_out(shared_game, stage(km=30), stage(way="wild"))
    assert play(into, *DAY, "travel : fail")["lost"]
    out = set_out(shared_game, stage(km=30, way="wild"), stage())
    play(out, "travel : pass", *DAY[1:])
    assert out.preview("travel").checks == ()


def test_a_travel_has_one_orientation_test_at_most(shared_game):
    journey = set_out(shared_game, stage(way="wild"))
    play(journey, "orient : fail", *TO_NIGHT)
    assert len(journey.preview("travel").checks) == 1


@pytest.mark.parametrize(
    ("party", "guide", "bonus"), [({}, "Bo", 15), ({"guide": "ana"}, "Ana", 12)]
)
def test_the_guide_is_the_best_unless_named_and_is_helped(shared_game, party, guide, bonus):
    members = ["Ana", member("Bo", skills={"orientation": 13})]
    journey = set_out(shared_game, stage(way="wild"), members=members, party=party)
    (check,) = journey.preview("travel").checks
    assert (check.member.name, check.bonus.value) == (guide, bonus)


def test_a_test_explains_itself_in_both_languages(game):
    journey = set_out(game)
    assert "Ana: 14 + 10 against 19, passes (Tinkering)" in said(journey, "Ana=camp : 14")
    game.language = "fr"
    assert "Ana\xa0: 3 + 10 contre 19, échec (Bricolage)" in said(journey, "Ana=camp : 3")


def test_every_number_is_data_that_a_patch_changes(tmp_path):
    patches = """
        [patch.rule."base:normal"]
        value = 12
        [patch.rule."base:recovery"]
        value = [9, 1]
        [patch.biome."base:plains"]
        km_per_cycle = 12.5
    """
    journey = set_out(modded(tmp_path, patches))
    state = play(journey, "travel", "wait", "Ana=camp : 2", "sleep")
    assert (state["km"], each(journey, "hp")) == (12.5, [19, 19])
