"""Fails chosen calls to the store, the engine and the evidence source."""

from dataclasses import dataclass

from crosscheck.errors import EngineError, SearchError, StoreError
from crosscheck.fronts import wiring
from crosscheck.fronts.wiring import checks, fusions


class Death(BaseException):
    """The process is gone: no later call of the attempt has any effect."""


@dataclass(frozen=True)
class Fault:
    call: int
    after_effect: bool
    fatal: bool


class Saboteur:
    """Counts every port call made through `wiring`, and plays the faults that it is armed with."""

    def __init__(self, monkeypatch):
        self.arm()
        self.runs = []
        build_services = wiring.build_services

        def noting_run(*arguments):
            self.runs.append((services := build_services(*arguments)).run)
            return services

        def sabotage(module, name, error):
            build = getattr(module, name)
            monkeypatch.setattr(module, name, lambda *given: _Faulty(build(*given), self, error))

        monkeypatch.setattr(wiring, "build_services", noting_run)
        sabotage(wiring, "build_store", StoreError)
        sabotage(checks, "build_engine", EngineError)
        sabotage(fusions, "build_engine", EngineError)
        sabotage(checks, "_RunEvidence", SearchError)

    def arm(self, *faults):
        self.faults = {fault.call: fault for fault in faults}
        self.calls = []
        self.struck = []
        self.dead = False

    def call(self, method, error, arguments, keywords):
        if self.dead:
            raise Death
        fault = self.faults.get(len(self.calls))
        self.calls.append(error)
        if fault is None:
            return method(*arguments, **keywords)
        if fault.after_effect:
            method(*arguments, **keywords)
        self.struck.append(error)
        self.dead = self.dead or fault.fatal
        raise Death if fault.fatal else error("A made-up fault.")


class _Faulty:
    def __init__(self, port, saboteur, error):
        self._port, self._saboteur, self._error = port, saboteur, error

    def __getattr__(self, name):
        member = getattr(self._port, name)
        if not callable(member):
            return member
        return lambda *given, **named: self._saboteur.call(member, self._error, given, named)
