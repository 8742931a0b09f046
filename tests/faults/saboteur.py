"""Fails chosen calls to the store, the engine and the evidence source."""

from dataclasses import dataclass, replace

from crosscheck import wiring
from crosscheck.errors import EngineError, SearchError, StoreError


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
        build_store, build_services = wiring.build_store, wiring.build_services

        def faulty_services(*arguments):
            services = build_services(*arguments)
            self.runs.append(services.run)
            return replace(
                services,
                engine=_Faulty(services.engine, self, EngineError),
                evidence=_Faulty(services.evidence, self, SearchError),
            )

        monkeypatch.setattr(
            wiring, "build_store", lambda s: _Faulty(build_store(s), self, StoreError)
        )
        monkeypatch.setattr(wiring, "build_services", faulty_services)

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
