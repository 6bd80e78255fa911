"""What the app remembers from one start to the next: its language, and the campaigns that were opened last."""

import contextlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from xlrules.locale import LANGUAGES

_CAMPAIGNS_KEPT = 6


@dataclass
class Preferences:
    file: Path
    lang: str
    # The latest first.
    campaigns: list[Path] = field(default_factory=list)

    @classmethod
    def read(cls, file: Path, lang: str) -> "Preferences":
        """Reads the file. One that is missing or damaged only means that nothing is remembered."""
        try:
            kept = json.loads(file.read_bytes())
            return cls(file, kept["lang"] if kept["lang"] in LANGUAGES else lang, list(map(Path, kept["campaigns"])))
        except (OSError, ValueError, KeyError, TypeError):
            return cls(file, lang)

    def note_campaign(self, folder: Path) -> None:
        self.campaigns = list(dict.fromkeys([folder, *self.campaigns]))[:_CAMPAIGNS_KEPT]
        self._save()

    def note_language(self, lang: str) -> None:
        self.lang = lang
        self._save()

    def _save(self) -> None:
        kept = {"lang": self.lang, "campaigns": list(map(str, self.campaigns))}
        with contextlib.suppress(OSError):  # the app works without it
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_text(json.dumps(kept), encoding="utf-8")
