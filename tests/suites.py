"""A pytest plugin that sorts the tests into suites, and runs the quick one unless told otherwise.

A test is in one suite: `install`, `browser`, `services`, or, with none of these markers, quick.
"""

from pathlib import Path

import pytest

from tests.services.processes import Process

TESTS = Path(__file__).parent
SLOW_SUITES = ("install", "browser", "services")
QUICK = f"not ({' or '.join(SLOW_SUITES)})"


def pytest_configure(config):
    if not config.option.markexpr:
        is_named = config.args_source is pytest.Config.ArgsSource.ARGS or config.option.keyword
        config.option.markexpr = "not install" if is_named else QUICK


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """No workers for one file, which only one of them would run. Otherwise xdist decides."""
    paths = {Path(argument.partition("::")[0]) for argument in config.args}
    return 0 if len(paths) == 1 and paths.pop().is_file() else None


def _is_quick(item):
    return not any(map(item.get_closest_marker, SLOW_SUITES))


def pytest_itemcollected(item):
    if not _is_quick(item):
        return
    if item.path.is_relative_to(TESTS / "browser") or hasattr(item.module, "launched_chromium"):
        item.add_marker("browser")
    elif item.path.is_relative_to(TESTS / "services") or "upgraded" in item.fixturenames:
        item.add_marker("services")


def _refuse_to_launch(process):
    pytest.fail(f"A quick test starts no server. Move it to tests/services/: {process.command}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A hook, since an autouse fixture would come after a module's fixtures had started theirs."""
    with pytest.MonkeyPatch.context() as patch:
        if _is_quick(item):
            patch.setattr(Process, "launch", _refuse_to_launch)
        return (yield)


def pytest_terminal_summary(terminalreporter, config):
    if config.option.markexpr == QUICK:
        terminalreporter.section("These were the quick tests. To run the rest:")
        for line in config.getini("markers"):
            suite, _, description = line.partition(": ")
            if suite in SLOW_SUITES:
                terminalreporter.line(f"./run test -m {suite:<9} # {description}")
