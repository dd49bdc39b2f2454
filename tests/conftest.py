import signal

import pytest
from click.testing import CliRunner

from treegen.cli import main

# A background job inherits it ignored, and a proof that waits for Ctrl-C would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--last-skipped", action="store_true", help="run what the last run skipped")


def pytest_make_parametrize_id(val, argname):
    """Parallel workers must agree on each test's name, and a zipped file holds the time."""
    return argname if isinstance(val, bytes) else None


def pytest_collection_modifyitems(config, items):
    if config.getoption("--last-skipped"):
        skipped = set(config.cache.get("treegen/skipped", []))
        items[:] = [item for item in items if item.nodeid in skipped]


def pytest_terminal_summary(terminalreporter, config):
    if hasattr(config, "cache") and not hasattr(config, "workerinput"):
        reports = terminalreporter.stats.get("skipped", [])
        config.cache.set("treegen/skipped", [report.nodeid for report in reports])


@pytest.fixture
def treegen_cli(tmp_path, monkeypatch):
    """Run `treegen ...` in an empty folder. Any exception but a clean exit fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0, stdin=None):
        result = CliRunner().invoke(main, [*map(str, arguments)], stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run
