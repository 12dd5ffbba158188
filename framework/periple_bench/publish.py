"""Refreshes the figures of a page: `python -m periple_bench.publish docs/performance.md`."""

import sys
from pathlib import Path

from periple_bench.cases import CASES, trials_of
from periple_bench.runner import run_cases
from periple_bench.tables import markdown
from periple_bench.trial import Options

MARKER = "<!-- Written by periple_bench.publish, from here to the end. -->\n"


def publish(page: Path) -> None:
    prose, marker, _ = page.read_text("utf-8").partition(MARKER)
    if not marker:
        sys.exit(f"{page} lacks the line {MARKER}")
    cases = {name: trials_of(name, Options()) for name in CASES}
    report = run_cases(cases, lambda _, title: print(title, file=sys.stderr))
    page.write_text(f"{prose}{MARKER}\n{markdown(report)}", "utf-8")


if __name__ == "__main__":
    publish(Path(sys.argv[1]))
