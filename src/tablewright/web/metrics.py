"""Figures for Prometheus. No label names a table or a person."""

from collections.abc import Iterator
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tablewright.hosting.club import Club

MEDIA_TYPE = "text/plain; version=0.0.4"
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class _OfClub(Collector):
    def __init__(self, club: Club) -> None:
        self._club = club

    def collect(self) -> Iterator[Metric]:
        club = self._club
        yield GaugeMetricFamily("tablewright_tables_in_memory", "Tables that are open.", club.shelf.in_memory())
        yield GaugeMetricFamily("tablewright_sockets", "Pages that get live updates.", club.audience.size)
        yield GaugeMetricFamily("tablewright_saving", "0 while the database takes no writes.", not club.trouble)
        yield CounterMetricFamily("tablewright_races", "Changes that another server got ahead of.", club.races)
        steps = CounterMetricFamily("tablewright_steps", "Steps that this server stored.", labels=["game"])
        for game, count in club.steps.items():
            steps.add_metric([game], count)
        yield steps


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        requests = Counter("tablewright_requests", "HTTP requests.", ["route", "status"], registry=registry)
        seconds = Histogram(
            "tablewright_request_seconds", "Time to answer.", ["route"], buckets=_BUCKETS, registry=registry
        )
        self._series = cache(lambda route, status: (requests.labels(route, status), seconds.labels(route)))

    def watch(self, club: Club) -> None:
        self._registry.register(_OfClub(club))

    def answered(self, route: str, status: int, seconds: float) -> None:
        count, times = self._series(route, status)
        count.inc()
        times.observe(seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)
