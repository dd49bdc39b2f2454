import signal

import pytest
from click.testing import CliRunner

from treegen.cli import main

# A background job inherits it ignored, and a proof that waits for Ctrl-C would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def treegen_cli(tmp_path, monkeypatch):
    """Run `treegen ...` in an empty folder. Any exception but a clean exit fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0, stdin=None):
        result = CliRunner().invoke(main, [*map(str, arguments)], stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run
