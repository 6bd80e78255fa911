"""Lets a long job pause between two sheets, and go on when it is asked for again. No thread is needed."""

import contextlib
import copy
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from xlrules.locale import Message

Item = TypeVar("Item")
Result = TypeVar("Result")

SECONDS = 0.5
# A campaign may be open in several windows.
_MOST_PAUSED = 3
# A request that has had to start again this often runs to its end, or it might never get there.
_MOST_RESTARTS = 2


class Paused(Exception):
    """The time slice is spent. The same request goes on from here, and to cancel it is to ask no more."""

    def __init__(self, stage: Message, done: int, total: int) -> None:
        super().__init__(stage, done, total)
        self.stage, self.done, self.total = stage, done, total


@dataclass
class _Stage:
    source: object
    results: list[Any] = field(default_factory=list)


@dataclass
class _Errand:
    """The work that has been done for one request."""

    request: object
    stages: list[_Stage] = field(default_factory=list)
    restarts: int = 0

    def stage(self, number: int, source: object) -> _Stage:
        """Finds a stage by its place in the job. If its source has changed, it is dropped with all that followed it."""
        if number < len(self.stages) and self.stages[number].source != source:
            del self.stages[number:]
            self.restarts += 1
        if number == len(self.stages):
            self.stages.append(_Stage(source))
        return self.stages[number]


@dataclass
class _Slice:
    errand: _Errand
    state: object
    stages_met: int = 0
    # It is set at the first new step, so that getting back to where the job paused cannot use up the slice.
    deadline: float | None = None


class Slicer:
    """Gives each request a slice of time, and remembers the work of those that had to pause."""

    def __init__(self, seconds: float = SECONDS, clock: Callable[[], float] = time.monotonic) -> None:
        self._seconds, self._clock = seconds, clock
        self._paused: deque[_Errand] = deque(maxlen=_MOST_PAUSED)
        self._slice: _Slice | None = None

    def forget_the_paused(self) -> None:
        self._paused.clear()

    @contextlib.contextmanager
    def _within(self, slice: _Slice | None) -> Iterator[None]:
        outer, self._slice = self._slice, slice
        try:
            yield
        finally:
            self._slice = outer

    @contextlib.contextmanager
    def time_slice(self, request: object, state: object) -> Iterator[None]:
        """Lets the jobs within it pause. Their work is taken up by an equal request that finds an equal state.

        `request` is any value that says all that was asked, and `state` one that changes with the campaign's files.
        """
        errand = next((each for each in self._paused if each.request == request), None)
        if errand:
            self._paused.remove(errand)
        errand = errand or _Errand(request)
        try:
            with self._within(_Slice(errand, state)):
                yield
        except Paused:
            self._paused.append(errand)
            raise

    def in_steps(
        self, title: Message, items: Sequence[Item], work: Callable[[Item], Result], source: object
    ) -> Iterator[Result]:
        """Yields the work's result for each item: a copy, since a job may change it before it pauses again."""
        if (slice := self._slice) is None:
            yield from map(work, items)
            return
        stage = slice.errand.stage(slice.stages_met, (slice.state, title, len(items), source))
        slice.stages_met += 1
        for done, item in enumerate(items):
            if done == len(stage.results):
                if slice.deadline is None:
                    slice.deadline = self._clock() + self._seconds
                elif self._clock() >= slice.deadline and slice.errand.restarts < _MOST_RESTARTS:
                    raise Paused(title, done, len(items))
                with self._within(None):  # a step is whole, even if it has steps of its own
                    stage.results.append(work(item))
            yield copy.copy(stage.results[done])
