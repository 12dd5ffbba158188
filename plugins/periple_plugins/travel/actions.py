"""The actions of the base rules, registered as any mod's would be."""

from periple import TravelAction, hookimpl
from periple_plugins.travel import marching, resting, searching


@hookimpl
def periple_travel_actions() -> list[TravelAction]:
    return [*_cycle_actions(), *_free_actions()]


def _seeking(id_: str, name: str, icon: str, resource: str, description: str) -> TravelAction:
    return TravelAction(
        id=id_,
        name=name,
        icon=icon,
        description=description,
        seeks=resource,
        perform=searching.seek,
        checks=searching.search_checks,
        outlook=searching.seek_outlook,
    )


def _cycle_actions() -> list[TravelAction]:
    food = "Seek rations. Hunters and fishers share one test, and a larger die."
    return [
        TravelAction(
            id="travel",
            name="Travel",
            icon="boot",
            description="Cover ground. The third Travel of a day is a forced march.",
            by="group",
            moves=True,
            perform=marching.travel,
            checks=marching.travel_checks,
            outlook=marching.travel_outlook,
        ),
        TravelAction(
            id="explore",
            name="Explore",
            icon="search",
            description="Look for a point of interest, at the risk of meeting something else.",
            by="each",
            perform=searching.explore,
            checks=searching.search_checks,
        ),
        _seeking("hunt", "Hunt", "bow", "base:rations", food),
        _seeking("fish", "Fish", "fish", "base:rations", food),
        _seeking(
            "gather", "Gather", "berries", "base:ingredients", "Seek ingredients for remedies."
        ),
        TravelAction(
            id="camp",
            name="Make camp",
            icon="tent",
            description="In a decent camp everyone sleeps well.",
            perform=resting.camp,
            checks=resting.camp_checks,
        ),
        TravelAction(
            id="sleep",
            name="Sleep",
            icon="sleep",
            description="Ends exhaustion, and brings recovery at the day's close.",
            by="group",
            perform=resting.sleep,
            checks=resting.sleep_checks,
            outlook=resting.sleep_outlook,
        ),
        TravelAction(
            id="wait",
            name="Wait",
            icon="hourglass",
            description="Let the cycle pass.",
            by="group",
            idle=True,
        ),
    ]


def _free_actions() -> list[TravelAction]:
    return [
        TravelAction(
            id="glean",
            name="Glean",
            icon="leaf",
            description="Collect along the way. Each member may try once a stage.",
            free=True,
            by="one",
            options={"ingredients": "ingredients", "rations": "rations"},
            perform=searching.glean,
            refuse=searching.glean_refusal,
            checks=searching.search_checks,
            outlook=searching.glean_outlook,
        ),
        TravelAction(
            id="watch",
            name="Keep watch",
            icon="eye",
            description="Nothing takes the camp by surprise tonight. It costs no rest.",
            free=True,
            by="one",
            perform=resting.watch,
        ),
        TravelAction(
            id="remedy",
            name="Remedy",
            icon="potion",
            description="Spend ingredients to heal a member and dress their wound.",
            free=True,
            by="one",
            passive=True,
            cost={"base:ingredients": 1},
            perform=resting.remedy,
            refuse=resting.remedy_refusal,
        ),
        TravelAction(
            id="reroll",
            name="Reroll",
            icon="dice",
            description="Spend Flux to roll the last test again.",
            free=True,
            rerolls=True,
            cost={"base:flux": 1},
        ),
        TravelAction(
            id="orient",
            name="Call for Orientation",
            icon="compass",
            description="The guide tests for all. Failure means lost, and success the way found.",
            free=True,
            secret=True,
            perform=marching.orient,
            checks=marching.orient_checks,
        ),
    ]
