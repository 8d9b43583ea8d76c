"""The pytest plugin. Every pytest run loads it, so it imports the rest of glight only on use."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from glight.context import Context
    from glight.testing.baselines import Baseline

_REPORT_FIELD = "glight_html"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("glight")
    group.addoption(
        "--glight-update", action="store_true", help="write the baselines that are missing or fail"
    )
    group.addoption(
        "--glight-report",
        metavar="FILE",
        type=Path,
        help="where to write the HTML report of failed pictures (default: in pytest's cache)",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "glight(size=(500, 500), **options): the size and options of gl_context"
    )


@pytest.fixture
def gl_context(request: pytest.FixtureRequest) -> Iterator[Context]:
    """A current glight.Context in OpenGL's default state; see the `glight` marker."""
    from glight.context import Context

    options: dict[str, Any] = {}
    for marker in reversed(list(request.node.iter_markers("glight"))):
        if marker.args:
            raise TypeError("the glight marker takes keywords only, such as size=(64, 64)")
        options |= marker.kwargs
    width, height = options.pop("size", (500, 500))
    context = Context(width, height, **options)
    try:
        with context:
            yield context
    finally:
        context.close()


@pytest.fixture
def gl_baseline(request: pytest.FixtureRequest) -> Baseline:
    """Call it with a frame or an array to compare that with this test's stored picture."""
    from glight.testing.baselines import Baseline

    test_name = request.node.nodeid.partition("::")[2]
    if "xdist_group" in request.keywords:  # --dist loadgroup appends the group to the id
        test_name = test_name[: test_name.rfind(request.node.name)] + request.node.name
    folder = request.path.parent / "baselines" / request.path.stem
    return Baseline(folder, test_name, update=request.config.getoption("glight_update"))


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    """The pictures ride on the report, whose attributes reach xdist's controlling process."""
    outcome = yield
    if call.excinfo and hasattr(type(call.excinfo.value), _REPORT_FIELD):
        report = outcome.get_result()
        if report.failed:
            setattr(report, _REPORT_FIELD, getattr(call.excinfo.value, _REPORT_FIELD))


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    failures = [
        (report.nodeid, getattr(report, _REPORT_FIELD))
        for outcome in ("failed", "error")
        for report in terminalreporter.stats.get(outcome, ())
        if hasattr(report, _REPORT_FIELD)
    ]
    asked = config.getoption("glight_report")
    if (failures or asked) and not hasattr(config, "workerinput"):
        from glight.testing.report import write_report

        path = (
            config.invocation_params.dir / asked
            if asked
            else _report_folder(config) / "report.html"
        )
        write_report(path, sorted(failures))
        terminalreporter.write_sep("-", f"glight report: {path.as_uri()}")


def _report_folder(config: pytest.Config) -> Path:
    from tempfile import mkdtemp

    return config.cache.mkdir("glight") if hasattr(config, "cache") else Path(mkdtemp("-glight"))
