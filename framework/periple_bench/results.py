"""A run's results. Their JSON is also what a baseline holds."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

Nanoseconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Timing(BaseModel):
    name: str
    peer: bool
    ns: Nanoseconds
    """The least of the samples, for one unit."""
    median_ns: Nanoseconds
    samples: int
    facts: dict[str, int | float | str] = {}
    baseline_ns: Nanoseconds | None = None
    regressed: bool = False

    @property
    def spread(self) -> float:
        return self.median_ns / self.ns - 1


class Verdict(BaseModel):
    subject: str
    measured: str
    target: str
    met: bool


class TrialResult(BaseModel):
    case: str
    title: str
    unit: str
    clock: Literal["cpu", "wall"]
    timings: list[Timing]
    targets: list[Verdict]


class Report(BaseModel):
    format: Literal[1] = 1
    machine: dict[str, str]
    versions: dict[str, str]
    skipped: dict[str, str] = {}
    """Why each missing contender could not run."""
    trials: list[TrialResult]


def duration(ns: float) -> str:
    """Three significant figures, in the unit that suits them."""
    for scale, name in ((1e9, "s"), (1e6, "ms"), (1e3, "µs")):
        if ns >= scale * 0.9995:
            return f"{figure(ns / scale)} {name}"
    return f"{figure(ns)} ns"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"
