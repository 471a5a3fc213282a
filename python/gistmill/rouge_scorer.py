"""The call shape of Google's rouge-score, with the same figures.

Change `from rouge_score import rouge_scorer, scoring` to `from gistmill import ...`.
"""

from collections.abc import Hashable, Iterable
from typing import Any, Protocol

from . import _native, _values
from ._sources import read
from .errors import ReadError, ScoreError
from .scoring import Score


class Tokenizer(Protocol):
    def tokenize(self, text: str, /) -> Iterable[Hashable]: ...


class RougeScorer:
    """Scores predictions against targets. It can be shared between threads, and pickled.

    Like rouge-score it drops all but ASCII letters and digits; give `compat="unicode"` to score
    every script. `split_summaries` uses gistmill's sentences, not NLTK's. A `tokenizer` takes the
    place of both the usual tokens and the stemmer.
    """

    def __init__(
        self,
        rouge_types: Iterable[str],
        use_stemmer: bool = False,
        split_summaries: bool = False,
        tokenizer: Tokenizer | None = None,
        *,
        compat: str = "rouge-score",
    ) -> None:
        self.rouge_types = list(rouge_types)
        stem = bool(use_stemmer) and tokenizer is None
        options = _values.keywords({"metrics": self.rouge_types, "stem": stem, "compat": compat})
        self._options, self._native = options, _native.Rouge(options, Score)
        self._tokenizer, self._splits = tokenizer, split_summaries
        self._is_plain = tokenizer is None and not split_summaries

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.Rouge(state["_options"], Score))

    def score(self, target: str, prediction: str) -> dict[str, Score]:
        """Each variant's scores."""
        if self._is_plain:
            return self._native.score(target, prediction)
        return self.score_multi([target], prediction)

    def score_multi(self, targets: Iterable[str], prediction: str) -> dict[str, Score]:
        """Each variant's scores against the target that gives the best F1."""
        if self._is_plain:
            return self._native.score_multi(list(targets), prediction)
        numbers: dict[Hashable, int] = {}
        texts = [self._prepare(text, numbers) for text in (prediction, *targets)]
        return self._native.score_multi(texts[1:], texts[0])

    def score_batch(
        self, targets: Iterable[str], predictions: Iterable[str], *, threads: int | None = None
    ) -> list[dict[str, Score]]:
        """The scores of each pair, on `threads` threads (by default one a core)."""
        targets, predictions = list(targets), list(predictions)
        if len(targets) != len(predictions):
            raise ScoreError(
                f"there are {len(targets)} targets but {len(predictions)} predictions; pair them"
            )
        if self._is_plain:
            return self._native.score_batch(targets, predictions, _values.threads(threads))
        return list(map(self.score, targets, predictions))

    def _prepare(self, text: str, numbers: dict[Hashable, int]) -> str:
        """The text with a sentence a line, and with the tokenizer's tokens as numbers."""
        lines = _sentences(text) if self._splits else text.split("\n")
        if self._tokenizer is not None:
            tokens = map(self._tokenizer.tokenize, filter(None, lines))
            lines = [
                " ".join(str(numbers.setdefault(token, len(numbers))) for token in line)
                for line in tokens
            ]
        return "\n".join(lines)


def _sentences(text: str) -> list[str]:
    try:
        [document] = read(text.encode(), all=True, input_format="text")
    except ReadError:
        return [text]
    # Cutting at the starts keeps list markers, which a sentence leaves out.
    starts = [0, *(sentence.start for sentence in document.sentences[1:]), len(document.text)]
    return [" ".join(document.text[a:b].split()) for a, b in zip(starts, starts[1:], strict=False)]
