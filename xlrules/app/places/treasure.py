"""Treasure: sharing out a haul while it is typed, and awarding experience."""

import contextlib
import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from flask import Blueprint, render_template, request

from xlrules.app.desk import desk
from xlrules.app.offers import offer_typing
from xlrules.jobs.award import AwardRequest, draft_award, plan_award
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.terms import GAMES
from xlrules.jobs.loot import wording
from xlrules.jobs.loot.draft import draft_loot
from xlrules.jobs.loot.items import HaulLine
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.party.attendance import game_on_offer
from xlrules.jobs.party.parts import AskedShare
from xlrules.locale import Message, tr
from xlrules.locale.remedies import ChooseGame, remedies_in

place = Blueprint("treasure", __name__)
# The field for a character's per cent is named by this and their file's key.
_SHARE = "share:"


def _sheet(key: str) -> Path | None:
    """Finds a sheet by its key, or gives None if it has gone: a form's draft outlives the files that it names."""
    with contextlib.suppress(Rejected):
        return desk().sheet(key) if key else None
    return None


def _game() -> str | None:
    return game if (game := request.form.get("game")) in GAMES else None


def _game_shown() -> str | None:
    """Gives the game that the form shows. A draft may still name one that nobody plays now."""
    return game_on_offer(desk().campaign, _game())


def _absent() -> list[Path]:
    return [file for key in request.form.getlist("without") if (file := _sheet(key))]


def _shares() -> list[AskedShare]:
    typed = {name: text for name, text in request.form.items() if name.startswith(_SHARE) and text.strip()}
    return [AskedShare(file, text) for name, text in typed.items() if (file := _sheet(name.removeprefix(_SHARE)))]


def _lines() -> dict[str, HaulLine]:
    """Reads the lines of things, by the names of the fields that choose their takers.

    A name comes from the line's text and not from its position, so that a choice stays with its thing when lines move.
    """
    lines, seen = {}, Counter[str]()
    for typed in filter(None, map(str.strip, request.form.get("things", "").splitlines())):
        seen[typed] += 1
        name = "taker:" + hashlib.sha256(repr((_game(), typed, seen[typed])).encode()).hexdigest()[:16]
        lines[name] = HaulLine(typed, _sheet(request.form.get(name, "")))
    return lines


def _haul(lines: dict[str, HaulLine]) -> LootRequest:
    return LootRequest(
        request.form.get("coins", ""),
        list(lines.values()),
        desk().lang,
        _game(),
        apply=True,
        experience="experience" in request.form,
        without=_absent(),
        shares=_shares(),
        keep_speed="keep_speed" in request.form,
    )


def _news(left_out: Iterable[Message]) -> list[Message]:
    """Drops the advice to choose the other game, for which the form has a field."""
    return [line for line in left_out if not any(isinstance(each, ChooseGame) for each in remedies_in(line))]


def _drafted_haul() -> dict[str, Any]:
    lines = _lines()
    haul = _haul(lines)
    draft = draft_loot(desk().campaign, haul)
    left_out = _news(draft.looting.left_out) if draft.looting else []
    return {"draft": draft, "haul": haul, "lines": lines, "left_out": left_out, "wording": wording}


@place.get("/treasure")
def treasure() -> str:
    return render_template("treasure/haul.html", **_drafted_haul())


@place.post("/treasure/draft")
def shares() -> str:
    return render_template("treasure/shares.html", **_drafted_haul())


@place.post("/treasure/share")
def share_out() -> str:
    proposal = plan_loot(desk().campaign, replace(_haul(_lines()), game=_game_shown()))
    looting = proposal.result
    news = [*wording.summary_lines(looting.sharing), *_news(looting.left_out)]
    return offer_typing(
        tr("Share out the haul"), proposal, looting.reports, "loot", tr("The haul is shared out."), news
    )


def _award() -> AwardRequest:
    is_for_each = request.form.get("split") == "each"
    return AwardRequest(request.form.get("points", ""), is_for_each, _shares(), _game(), _absent())


@place.get("/experience")
def experience() -> str:
    return render_template("treasure/experience.html", draft=draft_award(desk().campaign, _award()), wording=wording)


@place.post("/experience/draft")
def awards() -> str:
    return render_template("treasure/awards.html", draft=draft_award(desk().campaign, _award()), wording=wording)


@place.post("/experience/award")
def award() -> str:
    proposal = plan_award(desk().campaign, replace(_award(), game=_game_shown()))
    awarding, done = proposal.result, tr("The experience is awarded.")
    return offer_typing(tr("Award experience"), proposal, awarding.reports, "award", done, _news(awarding.left_out))
