"""Short, faithful summaries that point back to their sources.

>>> import gistmill
>>> text = "The library will open on Sundays. Readers had asked the library for it. It rained."
>>> summary = gistmill.summarize(text, sentences=1)
>>> print(summary)
The library will open on Sundays.
>>> summary.passages[0].start, summary.passages[0].end
(0, 33)
"""

from . import _native
from ._model import Model, train
from ._neural import NeuralModel
from ._results import Action, Document, Passage, Sentence, Summary
from ._score import Scorer, Scores, score
from ._sources import read
from ._summarizer import Summarizer, methods, summarize, summarize_many
from .errors import (
    GistmillError,
    GistmillWarning,
    InputError,
    MissingFileError,
    ModelError,
    OptionsError,
    ReadError,
    ScoreError,
)

__version__ = _native.VERSION
__all__ = [
    "Action",
    "Document",
    "GistmillError",
    "GistmillWarning",
    "InputError",
    "MissingFileError",
    "Model",
    "ModelError",
    "NeuralModel",
    "OptionsError",
    "Passage",
    "ReadError",
    "ScoreError",
    "Scorer",
    "Scores",
    "Sentence",
    "Summarizer",
    "Summary",
    "methods",
    "read",
    "score",
    "summarize",
    "summarize_many",
    "train",
]
