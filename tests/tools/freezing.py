"""Writes a format's editions as they are frozen. `layout/format_data.py` reads them."""

import json
from collections.abc import Mapping
from typing import Any

from xlrules.layout.format_data import Data


def _patch_between(old: Data, new: Data) -> Data:
    """A JSON merge patch (RFC 7386), in which null removes a key."""
    patch: Data = {key: None for key in old if key not in new}
    for key, value in new.items():
        if value != old.get(key):
            patch[key] = _patch_between(old[key], value) if isinstance(old.get(key), dict) else value
    return patch


def _spread(value: Any, levels: int, margin: str = "") -> str:
    """With a line for each name and each tab, so that a change reads well."""
    if not levels or not value or not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    inner = margin + " "
    lines = (f"{inner}{_spread(key, 0)}: {_spread(each, levels - 1, inner)}" for key, each in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{margin}}}"


def editions_as_text(editions: Mapping[str, Data]) -> str:
    patches: Data = {}
    before: Data = {}
    for edition, data in editions.items():
        patches[edition], before = _patch_between(before, data), data
    return _spread(patches, levels=3) + "\n"
