"""The request and the result of `new`."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from xlrules.character.create import LONGEST_NAME, blank_sheet, ending_of, file_stem, named_sheet
from xlrules.character.opening import open_character
from xlrules.character.saved_values import save_values
from xlrules.disk.files import check_spellable, read_file
from xlrules.disk.paths import folded_path
from xlrules.games import DEFAULT_GAME
from xlrules.jobs.common.campaign_rules import keep_rules
from xlrules.jobs.common.chronicle import as_a_new_character
from xlrules.jobs.common.each_sheet import ending_for
from xlrules.jobs.common.errors import BadRequest, Rejected, about
from xlrules.jobs.common.master.given import load_master, load_template
from xlrules.jobs.common.master.loading import read_master
from xlrules.jobs.common.master.push import push, with_rules_from_the_start
from xlrules.jobs.common.master.standing import file_of_template, standing_rules, usual_template
from xlrules.jobs.common.opened import PLANNING
from xlrules.jobs.new.customs import party_at_the_top, shared_language
from xlrules.jobs.new.roster.reading import TEXT_ENDINGS
from xlrules.jobs.new.roster.sheets import looks_like_a_roster, read_roster
from xlrules.jobs.party.reading import Party, read_party
from xlrules.locale import SHEET_LANGUAGE, Message, tr
from xlrules.locale.remedies import ChooseGame, Replace, UseAsRoster, UseAsTemplate
from xlrules.rules.text import fold
from xlrules.store.campaign import Campaign
from xlrules.store.changes import creating, replacing
from xlrules.store.discover import namesakes
from xlrules.store.history import History
from xlrules.store.proposal import FileChange, Finding, Proposal
from xlrules.template.handout.disclosure import Disclosure
from xlrules.template.master import Master
from xlrules.workbook.limits import Refused

_MOST_NAMES = 200
_NO_TEMPLATE = tr(
    "The other sheets were made from a master, and these lack what it adds. To give them that too, find the master "
    "and {remedy}.",
    remedy=UseAsTemplate(),
)


@dataclass(frozen=True)
class NewRequest:
    """Has either names or a roster, and at most one master. What is left out is the master's, or the default.

    Without a master, the sheets get the house rules, the language and the template of those that the folder has.
    """

    names: Sequence[str] = ()
    roster: Path | None = None
    game: str | None = None
    lang: str | None = None
    edition: str | None = None
    # A master whose rules the built-in sheet starts with, or one that is handed out whole.
    rules: Path | None = None
    template: Path | None = None
    # Whether a file that exists is replaced.
    force: bool = False
    # Whether the GM agrees to give out the master's hidden cells that the sheets need.
    share_hidden: bool = False
    # Whether the sheets in subfolders are of the campaign too. A folder that is only written to may be a home folder.
    with_subfolders: bool = False
    # Whether a name may be that of a roster's file, given by mistake.
    names_may_be_files: bool = True


@dataclass(frozen=True)
class NewSheets:
    # Each sheet that is made, or that is just as it would be made.
    paths: list[Path]
    # What the master of the rules holds besides, which reaches no sheet.
    not_copied: Sequence[Message]
    disclosure: Disclosure
    # What the sheets take from the campaign, and what they cannot.
    inherited: Sequence[Message] = ()
    # Those of the paths that hold a file now, and whether the master's rules become the campaign's.
    replaced: Sequence[Path] = ()
    changes_the_rules: bool = False


@dataclass(frozen=True)
class _Blank:
    data: bytes
    ending: str
    notes: Sequence[Finding] = ()
    # The master that it has the rules of, and the games for which those now become the campaign's.
    master: Master | None = None
    games: Sequence[str] = ()
    # Whether it is a master that is handed out whole.
    is_template: bool = False
    inherited: Sequence[Message] = ()


def _other_game(master: Path, own: str, wanted: str) -> BadRequest:
    problem = tr("it has the rules of {own}, not {wanted}: {remedy}", own=own, wanted=wanted, remedy=ChooseGame(own))
    return BadRequest(findings=[Finding(str(master), problem)])


def _built_in(request: NewRequest, party: Party, game: str, master: Master | None) -> _Blank:
    lang, edition = request.lang or shared_language(party), request.edition or "portable"
    if master is None:
        return _Blank(blank_sheet(game, lang, edition), ending_of(edition))
    data = with_rules_from_the_start(blank_sheet(game, lang, edition, master.rules), master)
    return _Blank(data, ending_of(edition), master=master)


def _with_rules_of(path: Path, party: Party, request: NewRequest) -> _Blank:
    master = load_master(path, request.share_hidden)
    game = request.game or (DEFAULT_GAME if DEFAULT_GAME in master.games else master.games[0])
    if game not in master.games:
        raise _other_game(path, master.games[0], game)
    return replace(_built_in(request, party, game, master), games=[game])


def _from_template(path: Path, request: NewRequest) -> _Blank:
    template = load_template(path, request.lang, request.edition, request.share_hidden)[1]
    book, stamp, notes = template.book, template.character.stamp, list(template.notes)
    if request.game and stamp and request.game not in stamp.games:
        raise _other_game(path, stamp.game, request.game)
    if "pc_name" not in book.areas:
        notes.append(tr("it has no cell named pc_name, so only the files have the characters' names"))
    findings = [Finding.note(path, note) for note in notes]
    return _Blank(book.data, ending_for(book, ".xlsx"), findings, template, template.games, is_template=True)


def _is_as_asked(path: Path, party: Party, request: NewRequest) -> bool:
    stamp = party.sheets[str(path)].character.stamp
    return stamp is not None and request.lang in (None, stamp.lang) and request.edition in (None, stamp.edition)


@lru_cache(maxsize=1)
def _with_rules(template: bytes, master: Master) -> bytes:
    """It is remembered, since a job that pauses comes this way again."""
    return save_values(push(open_character(template), master).character).data


def _like_the_others(party: Party, folder: Path, request: NewRequest) -> _Blank:
    """Makes the sheet that the campaign's characters have. Its rules stay the campaign's, whatever the master says."""
    game = request.game or DEFAULT_GAME
    rules = standing_rules(party, folder, game, request.share_hidden)
    inherited, version = [rules.note] if rules else [], usual_template(party, game)
    path = file_of_template(party, game, version) if version else None
    if path is None or not _is_as_asked(path, party, request):
        blank = _built_in(request, party, game, rules.master if rules else None)
        return replace(blank, inherited=[*inherited, _NO_TEMPLATE] if version else inherited)
    blank = _from_template(path, replace(request, lang=None, edition=None))
    master = rules.master if rules else read_master(blank_sheet(game, SHEET_LANGUAGE, "portable"))
    made_from = tr('New sheets are made from "{file}", as the others were.', file=path.name)
    return replace(blank, data=_with_rules(blank.data, master), games=(), inherited=[made_from, *inherited])


def _blank_for(campaign: Campaign, party: Party | None, request: NewRequest) -> _Blank:
    if request.template:
        return _from_template(request.template, request)
    party = party or party_at_the_top(campaign)
    if request.rules:
        return _with_rules_of(request.rules, party, request)
    return _like_the_others(party, Path(campaign.paths[0]), request)


def names_in(text: str) -> list[str]:
    """Reads the names that were typed, one to a line."""
    names = [line.strip() for line in text.splitlines() if line.strip()]
    if not names:
        raise BadRequest(tr("type the characters' names, one to a line, or hand in a roster"))
    if len(names) > _MOST_NAMES:
        raise BadRequest(tr("that is over {most} names: make the sheets a few at a time", most=_MOST_NAMES))
    return names


def _checked_names(typed: Sequence[str]) -> list[str]:
    names = [re.sub(r"(?i)\.xls[xm]$", "", name.strip()) for name in typed]
    if not all(0 < len(name) <= LONGEST_NAME for name in names):
        raise BadRequest(tr("give each character a name of 1 to {most} letters", most=LONGEST_NAME))
    if len({folded_path(file_stem(name)) for name in names}) < len(names):
        raise BadRequest(tr("two of those names would share a file: make them differ"))
    return names


def _ask_about_rosters(request: NewRequest, blank: bytes) -> None:
    for typed in request.names:
        # Path.is_file raises on a name that Windows forbids.
        is_file = request.names_may_be_files and os.path.isfile(typed)  # noqa: PTH113
        if typed.lower().endswith(TEXT_ENDINGS) or (
            is_file and not request.force and looks_like_a_roster(Path(typed), blank)
        ):
            question = tr(
                'is "{file}" a roster? Then {remedy}. If it is a name, leave out its ending',
                file=typed,
                remedy=UseAsRoster(typed),
            )
            raise BadRequest(question)


def _from_roster(campaign: Campaign, path: Path, blank: bytes) -> tuple[dict[str, bytes], list[Finding]]:
    with about(path):
        roster = read_roster(path, blank, campaign)
    if roster.faults:
        faults = [Finding(str(path), message, cell) for cell, message in roster.faults]
        raise Rejected(tr("no sheet was written: put that right, and try again"), faults)
    return roster.sheets, [Finding.note(path, message, cell) for cell, message in roster.notes]


def _check_is_nobodys(name: str, path: Path, party: Party) -> None:
    """Refuses the name of a character who has a sheet in another file, which a new one would not replace."""
    files = [found.path for found, character in party.sheets.values() if fold(character.name) == fold(name)]
    if files and not os.path.lexists(path):
        problem = tr(
            '{name} has a sheet already, "{file}": give the new character another name', name=name, file=files[0].name
        )
        raise Refused(problem)


def _writing(path: Path, data: bytes, force: bool) -> list[FileChange]:
    check_spellable(path)
    if not os.path.lexists(path):
        if not force and (others := namesakes(path)):
            problem = tr(
                '"{file}" is there already, and may be this character: to make a new sheet all the same, {remedy}',
                file=others[0].name,
                remedy=Replace(),
            )
            raise Refused(problem)
        return creating(path, data)
    if not force:
        raise Refused(tr("it exists already, and was left as it is: to start it afresh, {remedy}", remedy=Replace()))
    return replacing(path, read_file(path), data)


def plan_new(campaign: Campaign, request: NewRequest) -> Proposal[NewSheets]:
    """The sheets go in the one folder that the campaign names, which need not exist yet."""
    [folder] = map(Path, campaign.paths)
    names = _checked_names(request.names)
    party = read_party(campaign) if request.with_subfolders else None
    blank = _blank_for(campaign, party, request)
    _ask_about_rosters(request, blank.data)
    sheets, notes = _from_roster(campaign, request.roster, blank.data) if request.roster else ({}, [])
    history = History.in_folders([folder])

    def plan_sheet(name: str) -> tuple[Path, list[FileChange]] | Finding:
        path = folder / (file_stem(name) + blank.ending)
        data = sheets.get(name) or named_sheet(blank.data, name, is_built_in=not blank.is_template)
        try:
            if party:
                _check_is_nobodys(name, path, party)
            return path, as_a_new_character(history, _writing(path, data, request.force))
        except Refused as refusal:
            return Finding.of(path, refusal)

    outcomes = list(campaign.in_steps(PLANNING, list(sheets) if request.roster else names, plan_sheet, blank.data))
    made = dict(each for each in outcomes if not isinstance(each, Finding))
    problems = [each for each in outcomes if isinstance(each, Finding)]
    paths, changes = list(made), [change for own in made.values() for change in own]
    additions, disclosure = (blank.master.additions, blank.master.disclosure) if blank.master else ((), Disclosure())
    replaced = [change.path for change in changes if change.before]
    kept, unkept = keep_rules(blank.master, [(path, blank.games) for path in paths]) if blank.master else ([], [])
    result = NewSheets(paths, additions, disclosure, blank.inherited, replaced, changes_the_rules=bool(kept))
    return Proposal(result, [*changes, *kept], [*problems, *unkept, *notes, *blank.notes])
