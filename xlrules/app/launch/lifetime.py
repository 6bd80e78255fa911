"""Decides when the app ends by itself."""

import time
from collections.abc import Callable

# Long enough for a reload, and for another tab in the background, whose timers run only once a minute.
SECONDS_AFTER_CLOSING = 150.0
# A browser puts a hidden tab to sleep, and says nothing. Its GM may come back to it all evening.
SECONDS_OF_SILENCE = 12 * 3600.0


class Lifetime:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self.hear(is_closing=False)

    def hear(self, is_closing: bool) -> None:
        self._end = self._clock() + (SECONDS_AFTER_CLOSING if is_closing else SECONDS_OF_SILENCE)

    @property
    def is_over(self) -> bool:
        return self._clock() >= self._end
