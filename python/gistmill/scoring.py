"""The names of `rouge_score.scoring`, for those who switch from Google's rouge-score."""

from collections.abc import Mapping
from typing import NamedTuple

from . import _native
from .errors import OptionsError


class Score(NamedTuple):
    """The scores of one variant of ROUGE."""

    precision: float
    recall: float
    fmeasure: float


class AggregateScore(NamedTuple):
    """Mean scores, between the ends of their intervals."""

    low: Score
    mid: Score
    high: Score


class BootstrapAggregator:
    """Gathers scores. Unlike rouge-score's, `mid` is the exact mean, and every run agrees."""

    def __init__(self, confidence_interval: float = 0.95, n_samples: int = 1000) -> None:
        if not 0 <= confidence_interval <= 1 or n_samples <= 0:
            raise OptionsError("give a confidence_interval from 0 to 1, and n_samples above 0")
        self._settings = confidence_interval, n_samples
        self._scores: dict[str, list[Score]] = {}

    def add_scores(self, scores: Mapping[str, Score]) -> None:
        """Adds one item's scores."""
        for name, score in scores.items():
            self._scores.setdefault(name, []).append(score)

    def aggregate(self) -> dict[str, AggregateScore]:
        """Each variant's mean and interval."""
        result = {}
        for name, scores in self._scores.items():
            bounds = zip(*_native.bootstrap(scores, *self._settings), strict=True)
            result[name] = AggregateScore(*map(Score._make, bounds))
        return result
