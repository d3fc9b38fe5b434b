"""Runs the tests that the library ships, on the head."""

from __future__ import annotations

import importlib
import os

import _pytest.config
import pytest

from python_peers.outcomes import OutOfTime, cpu_limit
from python_peers.revision import Json, Revision

# Several times what the slowest suite takes.
CPU_SECONDS = 4
OPTIONS = ["-x", "-q", "--assert=plain", "--tb=no", "--capture=sys", "-p", "no:cacheprovider", "-c", os.devnull]

# Once, and not in each fork.
for _plugin in _pytest.config.default_plugins:
    importlib.import_module(f"_pytest.{_plugin}")


class Failures:
    def __init__(self) -> None:
        self.names: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport | pytest.CollectReport) -> None:
        if report.failed:
            self.names.append(f"{report.nodeid}: {report.longreprtext[-200:]}")

    pytest_collectreport = pytest_runtest_logreport


def attempt(request: Json) -> Json:
    Revision(request, "head").activate()
    folder = os.path.join(request["head"], request["folder"])
    os.chdir(folder)
    files = [os.path.join(request["head"], file) for file in request["files"]]
    failures = Failures()
    try:
        with cpu_limit(CPU_SECONDS):
            code = pytest.main([*OPTIONS, f"--rootdir={folder}", f"--confcutdir={folder}", *files], plugins=[failures])
    except OutOfTime:
        return {"killed": True, "witness": "the tests never end"}
    if failures.names:
        return {"killed": True, "witness": failures.names[0]}
    return {"killed": False} if code == pytest.ExitCode.OK else {"killed": False, "fault": f"pytest exits with {code}"}
