"""Paddling: Travel at another rate, where there is a river."""

from periple import Journey, Message, TravelAction, Turn, hookimpl


def without_a_river(journey: Journey, turn: Turn) -> Message | None:
    return None if journey.field("river:river") else Message("No river runs this way.")


@hookimpl
def periple_travel_actions() -> list[TravelAction]:
    # All that is not given here comes from Travel: the forced march, the night, getting lost.
    paddle = TravelAction(
        id="paddle",
        extends="base:travel",
        name="Paddle",
        icon="waves",
        description="Travel by boat, at the river's pace whatever the country.",
        km_per_cycle=20,
        refuse=without_a_river,
    )
    return [paddle]
