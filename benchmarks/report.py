"""Prints each figure as a row of a Markdown table, beside its baseline and its target."""

import sys

misses: list[str] = []


def say(text: str) -> None:
    sys.stdout.write(f"{text}\n")
    sys.stdout.flush()


def heading(title: str) -> None:
    say(f"\n### {title}\n")
    say("| Work | Measured | Baseline | Ratio | Limit | Holds |")
    say("|---|---|---|---|---|---|")


def ratio(work: str, time: float, baseline: str, base: float, limit: float) -> None:
    row(
        work,
        _time(time),
        f"{baseline} {_time(base)}",
        f"{time / base:.2f}",
        f"{limit:.3g}",
        time / base <= limit,
    )


def row(work: str, measured: str, baseline: str, times: str, limit: str, holds: bool) -> None:
    if not holds:
        misses.append(work)
    say(
        f"| {work} | {measured} | {baseline} | {times} | {limit} | {'yes' if holds else '**no**'} |"
    )


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"
