"""What a game's package gives the rest of xlrules."""

from dataclasses import dataclass
from pathlib import Path

from xlrules.rules.ruleset import Ruleset


@dataclass(frozen=True, eq=False)
class Game:
    folder: Path
    rules: Ruleset

    @property
    def id(self) -> str:
        """As `--game` takes it."""
        return self.folder.name

    @property
    def name(self) -> str:
        return self.id.capitalize()
