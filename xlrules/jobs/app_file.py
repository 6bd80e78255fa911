"""Plans to save the app as one file."""

import os
from collections.abc import Callable
from pathlib import Path

from xlrules.disk.files import read_file
from xlrules.jobs.common.errors import BadRequest, about
from xlrules.locale import tr
from xlrules.store.changes import creating, redrawing
from xlrules.store.proposal import Finding, Proposal

# What the page says of itself, near its start.
_OURS, _HEAD = b'<meta name="generator" content="xlrules">', 1000


def plan_app_file(path: Path, build: Callable[[], bytes]) -> Proposal[Path]:
    """An earlier one is simply replaced, since it holds nothing of a campaign. Any other file is backed up."""
    path = path / "xlrules.html" if os.path.isdir(path) else path  # noqa: PTH112 (it never raises)
    if path.suffix.lower() not in (".html", ".htm"):
        raise BadRequest(findings=[Finding(str(path), tr("give it a name that ends in .html"))])
    with about(path):
        if not os.path.lexists(path):
            return Proposal(path, creating(path, build(), is_undoable=False))
        old = read_file(path)
        return Proposal(path, redrawing(path, old, build(), is_backed_up=_OURS not in old[:_HEAD]))
