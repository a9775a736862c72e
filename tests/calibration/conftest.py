import pytest

from tests.calibration.ledger import Ledger

_LEDGER = Ledger()


@pytest.fixture
def ledger():
    return _LEDGER


def pytest_terminal_summary(terminalreporter):
    if _LEDGER.lines:
        terminalreporter.section("share of seeds whose interval covers the truth")
        for line in _LEDGER.lines:
            terminalreporter.line(line)
