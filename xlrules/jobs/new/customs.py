"""What a campaign's sheets are like, which is what the GM is first offered for a new one."""

import contextlib
import glob
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xlrules.character.stamp import read_stamp
from xlrules.games import DEFAULT_GAME
from xlrules.jobs.common.master.standing import masters_in, played_in
from xlrules.jobs.party.reading import Party, read_party
from xlrules.layout.format import Design
from xlrules.locale import SHEET_LANGUAGE
from xlrules.store.campaign import Campaign
from xlrules.store.discover import discover
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book


class Customs(NamedTuple):
    """The game and the language that most of a campaign's sheets have, and the masters that lie among them."""

    game: str
    lang: str
    masters: list[Path]


def customs_of(party: Party, lang: str) -> Customs:
    """Tells what is usual in a party. `lang` is the language for one that has no sheets yet."""
    masters = masters_in(party)
    sheets = played_in(party) or [party.sheets[str(path)].character for path in masters]
    designs = Counter(Design(each.stamp.game, each.stamp.lang, "portable") for each in sheets if each.stamp)
    usual = max(designs, key=designs.__getitem__, default=Design(DEFAULT_GAME, lang, "portable"))
    return Customs(usual.game, usual.lang, masters)


def party_at_the_top(campaign: Campaign) -> Party:
    """Reads only the sheets of ours that lie directly in a folder, which may hold any number of other workbooks."""
    ours = []
    for found in discover([str(Path(glob.escape(campaign.paths[0]), "*.xls[xm]"))]):
        with contextlib.suppress(Refused):  # one that cannot be read has no say
            if not found.problem and read_stamp(Book(found.read(), large_tabs=False)):
                ours.append(str(found.path))
    return read_party(replace(campaign, paths=ours, out=None)) if ours else Party()


def shared_language(party: Party) -> str:
    """Gives the language of a party's characters if they all have the same, and else the default."""
    languages = {each.stamp.lang for each in played_in(party) if each.stamp}
    return languages.pop() if len(languages) == 1 else SHEET_LANGUAGE
