"""What gistmill raises. Each message gives the cause and the remedy."""


class GistmillError(Exception):
    """Any of gistmill's errors."""


class OptionsError(GistmillError, ValueError):
    """The options are wrong, whatever the input."""


class InputError(GistmillError, ValueError):
    """The input cannot be summarized as was asked, as when it has no words."""


class ReadError(GistmillError):
    """A file cannot be read."""


class MissingFileError(ReadError, FileNotFoundError):
    """There is no such file."""


class ModelError(GistmillError):
    """A model cannot be trained, read or written."""


class ScoreError(GistmillError, ValueError):
    """A summary cannot be scored as was asked."""


class GistmillWarning(UserWarning):
    """Some of many inputs failed, and the rest were done."""
