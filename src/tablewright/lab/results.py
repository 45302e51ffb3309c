"""What a run found. Only counts are kept, so memory does not grow with the number of games."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TextIO

from tablewright.engine.log import Seat
from tablewright.lab import estimates
from tablewright.lab.estimates import Estimate
from tablewright.lab.simulation import Job, Outcome

BY_BOT, BY_SEAT, BY_CREW = "Share of wins, by bot", "Share of wins, by seat", "Share of wins, by crew"
ALL = "all games"
_CAUSES_KEPT = 5


def _bot_names(job: Job) -> list[str]:
    return [f"{name} ({n})" if job.bots.count(name) > 1 else name for n, name in enumerate(job.bots, 1)]


def _part(outcome: Outcome, seats: Sequence[Seat]) -> float:
    return float(any(seat in outcome.winners for seat in seats)) if outcome.winners else 0.5


def _scores(job: Job, outcome: Outcome) -> Iterator[tuple[str, str, float]]:
    """Each figure of a game: its topic, the row that it counts towards, and its value."""
    if outcome.winners is not None:
        for place, name in enumerate(_bot_names(job)):
            seats = [seat for seat, dealt in outcome.dealt.items() if dealt == place]
            if 0 < len(seats) < len(outcome.dealt):
                yield BY_BOT, name, _part(outcome, seats)
                if outcome.scenario and not place:
                    yield f"Share of wins for {name}, by scenario", outcome.scenario, _part(outcome, seats)
        yield from ((BY_SEAT, seat, _part(outcome, [seat])) for seat in outcome.dealt)
        if len(set(outcome.crews.values())) > 1:
            yield from ((BY_CREW, crew, _part(outcome, [seat])) for seat, crew in outcome.crews.items())
            (seat, crew), (_, rival), *_ = sorted(outcome.crews.items(), key=lambda item: item[1])
            yield "Share of wins, by pairing", f"{crew} against {rival}", _part(outcome, [seat])
    for name, value in {**outcome.measures, "Steps": outcome.steps}.items() if not outcome.crash else ():
        yield from ((name, row, value) for row in (ALL, outcome.scenario) if row)


class Totals:
    """One setting's games. `changes` are its differences from the first setting, seed for seed."""

    def __init__(self, job: Job) -> None:
        self.job, self.wins = job, [0] * len(job.bots)
        self.games = self.steps = 0
        self.results: Counter[str] = Counter()
        self.mix: Counter[str] = Counter()
        self.causes: list[str] = []
        self.seen: defaultdict[tuple[str, str], Counter[float]] = defaultdict(Counter)
        self.changes: defaultdict[tuple[str, str], Counter[float]] = defaultdict(Counter)

    def add(self, outcome: Outcome, first: Outcome) -> None:
        self.games += 1
        self.steps += outcome.steps
        self.results[outcome.result] += 1
        self.mix += outcome.mix
        for place in {outcome.dealt[seat] for seat in outcome.winners or ()}:
            self.wins[place] += 1
        if outcome.crash and len(self.causes) < _CAUSES_KEPT:
            self.causes.append(f"game {outcome.number + 1}: {outcome.crash}")
        before = {} if first is outcome else {(topic, row): value for topic, row, value in _scores(self.job, first)}
        for topic, row, value in _scores(self.job, outcome):
            self.seen[topic, row][round(value, 3)] += 1
            if (topic, row) in before:
                self.changes[topic, row][round(value - before[topic, row], 3)] += 1

    def plain(self) -> dict[str, object]:
        return {
            "games": self.games,
            "steps": self.steps,
            "wins": self.wins,
            "draws": self.results["draw"],
            "unfinished": self.results["unfinished"],
            "crashed": self.results["crashed"],
            "mix": dict(self.mix.most_common()),
        }


class Row(NamedTuple):
    label: str
    setting: int
    estimate: Estimate
    change: Estimate | None


class Finding(NamedTuple):
    """One topic. A share is a fraction of 1, in which a draw counts as half."""

    topic: str
    is_share: bool
    rows: list[Row]

    def number(self, value: float, sign: str = "") -> str:
        places = 0 if max(abs(row.estimate.mean) for row in self.rows) >= 100 else 2
        return (f"{value:{sign}z.0%}" if self.is_share else f"{value:{sign}z,.{places}f}").replace("-", "−")

    def interval(self, estimate: Estimate, sign: str = "") -> str:
        if estimate.low is None or estimate.high is None:
            return ""
        return f"{self.number(estimate.low, sign)} to {self.number(estimate.high, sign)}"


class Results:
    def __init__(self, jobs: Sequence[Job]) -> None:
        self.settings = [Totals(job) for job in jobs]
        self.seconds = 0.0
        # Why the run ended early, if it did.
        self.stopped = ""

    def add(self, heat: Sequence[Outcome]) -> None:
        for totals, outcome in zip(self.settings, heat, strict=True):
            totals.add(outcome, heat[0])

    def findings(self) -> list[Finding]:
        topics: dict[str, set[str]] = {}
        for totals in self.settings:
            for topic, label in totals.seen:
                topics.setdefault(topic, set()).add(label)
        return [self._finding(topic, labels) for topic, labels in topics.items()]

    def _finding(self, topic: str, labels: set[str]) -> Finding:
        if ALL in labels and len(labels) == 2:
            labels = {ALL}
        cells = [
            (label, number, totals.seen[topic, label], totals.changes.get((topic, label)))
            for label in sorted(labels, key=lambda label: (label != ALL, label))
            for number, totals in enumerate(self.settings)
            if (topic, label) in totals.seen
        ]
        is_share = "share" in topic.lower() and all(0 <= value <= 1 for _, _, seen, _ in cells for value in seen)
        judge = estimates.share if is_share else estimates.mean
        rows = [Row(label, n, judge(seen), estimates.mean(gap) if gap else None) for label, n, seen, gap in cells]
        return Finding(topic, is_share, rows)

    def plain(self) -> dict[str, object]:
        """The first setting's totals come first. The others are under `versus`."""
        findings = self.findings()

        def setting(number: int) -> dict[str, object]:
            found = [
                {"topic": finding.topic, "of": row.label, **row.estimate._asdict()}
                | ({"change": row.change._asdict()} if row.change else {})
                for finding in findings
                for row in finding.rows
                if row.setting == number
            ]
            return {**self.settings[number].plain(), "findings": found}

        versus = [{"setting": totals.job.label, **setting(n)} for n, totals in enumerate(self.settings) if n]
        return {"seconds": self.seconds, **setting(0), "versus": versus, "stopped": self.stopped or None}


class Rows:
    """A CSV file with a row for each game, written as the games come in."""

    def __init__(self, file: TextIO, jobs: Sequence[Job]) -> None:
        self.file, self.jobs = file, jobs
        self.writer: csv.DictWriter[str] | None = None
        # The columns are known only from a game that did not crash.
        self.early: list[dict[str, object]] = []

    def add(self, heat: Sequence[Outcome]) -> None:
        self.early += [self._row(job, outcome) for job, outcome in zip(self.jobs, heat, strict=True)]
        if self.writer is not None or not all(outcome.crash for outcome in heat):
            self.flush()

    def flush(self) -> None:
        if self.writer is None and self.early:
            columns = dict.fromkeys(name for row in sorted(self.early, key=len, reverse=True) for name in row)
            self.writer = csv.DictWriter(self.file, list(columns), extrasaction="ignore")
            self.writer.writerow({name: _inert(name) for name in columns})
        if self.writer is not None:
            self.writer.writerows(self.early)
        self.early = []
        self.file.flush()

    @staticmethod
    def _row(job: Job, outcome: Outcome) -> dict[str, object]:
        row = {
            "game": outcome.number + 1,
            "setting": job.label,
            "scenario": outcome.scenario,
            "result": outcome.result,
            "winners": " ".join(outcome.winners or ()),
            "steps": outcome.steps,
            **{f"{seat} bot": job.bots[place] for seat, place in outcome.dealt.items()},
            **{f"{seat} crew": crew for seat, crew in outcome.crews.items()},
            **{name: round(value, 4) for name, value in outcome.measures.items()},
            "crash": outcome.crash,
        }
        return {name: _inert(value) for name, value in row.items()}


def _inert(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
