"""A neural summarizer that was trained from scratch."""

import json
import os
from pathlib import Path
from typing import Any

from . import _native


class Page(str):
    """A self-contained web page. A notebook shows it in a frame."""

    def _repr_html_(self) -> str:
        quoted = self.replace("&", "&amp;").replace('"', "&quot;")
        return f'<iframe sandbox srcdoc="{quoted}" width="100%" height="600"></iframe>'


class NeuralModel(os.PathLike[str]):
    """The folder of an `abs`, `seq2seq` or `pointer-generator` model, for the option `model`."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder).absolute()
        self.curve: list[dict[str, Any]] = []
        """After training, each validation's `step`, `train` and `dev` loss, and `covered`."""
        self.report: dict[str, Any] | None = None
        """Likewise, its scores on validation examples beside those of each text's first words."""
        self._about = ""

    @classmethod
    def _trained(
        cls, folder: str | os.PathLike[str], name: str, curve: str, report: tuple[str, str] | None
    ) -> "NeuralModel":
        model = cls(folder)
        model.curve, model._about = json.loads(curve), f" ({name})"
        model.report = json.loads(report[0]) if report else None
        return model

    def attention(self, text: str, language: str | None = None) -> Page:
        """A page with the attention, copy probability and coverage at each word of its summary."""
        return Page(_native.attention(self.folder, text, language))

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return f"<NeuralModel: {self.folder}{self._about}>"
