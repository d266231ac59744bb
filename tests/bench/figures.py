import math
from dataclasses import dataclass

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Figure:
    measure: str
    result: str
    target: str
    holds: bool

    def __str__(self):
        return (
            f"| {self.measure} | {self.result} | {self.target} | {'yes' if self.holds else 'NO'} |"
        )


def percentile(samples, percent):
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]


def ms(seconds):
    return f"{seconds * 1000:.{1 if seconds >= 0.001 else 3}f} ms"


def timed(measure, seconds, limit):
    return Figure(measure, ms(seconds), f"under {limit * 1000:g} ms", seconds < limit)
