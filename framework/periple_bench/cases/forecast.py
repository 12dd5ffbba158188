"""The forecast: whole journeys by the real rules, with random events on."""

from collections.abc import Iterator

from periple import Document, Game, JourneyPlan
from periple.journey import Pace
from periple_bench.trial import Budget, Contender, Facts, Options, Trial, Work
from periple_tools.forecast import Forecast

_MEMBER = """
[[party.members]]
name = "{}"
skills = {{ travel = 10, search = 10, tinkering = 10, orientation = 10 }}
"""
_JOURNEY = f"""
[party]
rations = 24
{"".join(_MEMBER.format(name) for name in ("Ana", "Bo", "Cy", "Di"))}
[[routes]]
name = "180 km"
stages = [
    {{ biome = "plains", km = 60 }},
    {{ biome = "forest", km = 70 }},
    {{ biome = "hills", km = 50 }},
]
"""
_RUNS = 100


def trials(options: Options) -> Iterator[Trial]:
    def prepare() -> Work:
        game = Game.load(user_mods=False)
        plan = game.content.build(JourneyPlan, Document.parse(_JOURNEY, "benchmark.toml"))
        forecast = Forecast(game, plan, paces=[next(iter(game.content.all(Pace)))])

        def facts() -> Facts:
            return {"mean days": round(forecast.outlooks[0].mean_days or 0, 1)}

        return Work.calling(lambda: forecast.run(_RUNS), _RUNS, facts)

    yield Trial(
        "A party of four over 180 km, at a steady pace",
        unit="journey",
        contenders=[Contender("periple", prepare)],
        targets=[Budget("periple", seconds=1e-3)],
    )
