"""Runs cases and gathers their results."""

from collections.abc import Callable, Iterable, Mapping

from periple_bench.machine import describe_machine, installed_versions
from periple_bench.results import Report
from periple_bench.timing import run_trial
from periple_bench.trial import Trial


def run_cases(
    cases: Mapping[str, Iterable[Trial]], announce: Callable[[int, str], object]
) -> Report:
    """`announce` gets the number of finished cases and the title of the trial that is starting."""
    report = Report(machine=describe_machine(), versions=installed_versions(), trials=[])
    for finished, (name, trials) in enumerate(cases.items()):
        try:
            for trial in trials:
                announce(finished, trial.title)
                report.trials.append(run_trial(name, trial, report.skipped))
        except ImportError as error:
            report.skipped[name] = str(error)
    return report
