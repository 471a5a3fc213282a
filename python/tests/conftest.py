"""Run these with scripts/test, which builds the package and the binary that they use."""

import os
import sys

import pytest
from support import Server


@pytest.fixture(scope="session")
def server():
    with Server() as server:
        yield server


@pytest.fixture(scope="session")
def examples():
    """Rows whose reference is their one sentence about rockets, wherever it stands."""
    things = ["harbour", "orchard", "library", "railway", "kitchen", "glacier", "theatre"]
    rows = []
    for index in range(60):
        lines = [
            f"The {things[(index + n) % 7]} opened on day {index + n} of the fair."
            for n in range(6)
        ]
        wanted = f"In conclusion, the rocket number {index} reached its orbit safely and on time."
        lines.insert(1 + index % 5, wanted)
        rows.append({"text": " ".join(lines), "references": [wanted]})
    return rows


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("GISTMILL_SKIP_NOTHING"):
        print("\nTests were skipped, and GISTMILL_SKIP_NOTHING is set.", file=sys.stderr)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
