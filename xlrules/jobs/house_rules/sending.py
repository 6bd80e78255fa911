"""The job that sends a master or today's built-in sheet to the party, and tells the whole outcome in one form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from xlrules.games import GAMES
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.master.given import load_master, load_template
from xlrules.jobs.common.report import Report, Status
from xlrules.jobs.common.revision import Revision
from xlrules.jobs.house_rules.movements import Movements, movements, sheets_after
from xlrules.jobs.house_rules.present import master_files, present_rules
from xlrules.jobs.party.reading import Party, read_party
from xlrules.jobs.recalc import recalculation
from xlrules.jobs.update import Migration, UpdateRequest, plan_update
from xlrules.layout.format import EDITIONS
from xlrules.locale import LANGUAGES, Message, first_few, tr
from xlrules.rules.values import show
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Proposal
from xlrules.template.handout.disclosure import Disclosure
from xlrules.template.master import Master
from xlrules.template.rule_changes import by_label, rule_changes


class Delivery(StrEnum):
    """What the sheets are sent."""

    # A master's tables and settings, or all of it.
    RULES = "rules"
    TEMPLATE = "template"
    # Today's built-in sheet, with each sheet's own rules.
    BUILT_IN = "built-in"
    # Only their own values, calculated again.
    VALUES = "values"


@dataclass(frozen=True)
class SendingRequest:
    delivery: Delivery
    master: Path | None = None
    # The one sheet to send it to. By default, all.
    file: str | None = None
    # For a template or the built-in sheet. What is left out stays as each sheet has it, or as the master does.
    lang: str | None = None
    edition: str | None = None
    # Whether the GM agrees to give out the master's hidden cells that the sheets need.
    share_hidden: bool = False
    # The language in which the rules that change are named.
    told_in: str = "en"


class SheetRemark(NamedTuple):
    """One thing to know of a sheet before it is written, with its particulars."""

    heading: Message
    lines: Sequence[Message] = ()


@dataclass(frozen=True)
class Sending:
    reports: Sequence[Report[Any]]
    movements: Movements
    # How the campaign's rules will differ from its present ones.
    rule_changes: Sequence[Message] = ()
    disclosure: Disclosure = field(default_factory=Disclosure)
    # What a master holds besides rules, when only those are sent.
    not_copied: Sequence[Message] = ()


class SendableFiles(NamedTuple):
    """The workbooks of a campaign, as the GM chooses among them."""

    masters: Sequence[str]
    # Any of these may serve as a master too.
    others: Sequence[str]
    with_older_format: Sequence[str]


def sendable_files(campaign: Campaign) -> SendableFiles:
    party = read_party(campaign)
    masters, reports = master_files(party), [each for each in party.reports if each.status is not Status.REFUSED]
    others = [each.file for each in reports if each.file not in masters]
    return SendableFiles(masters, others, [each.file for each in reports if each.summary.has_older_format])


def _old_and_new(cell: Message | str, old: object, new: object) -> Message:
    return tr("{cell}: {old} -> {new}", cell=cell, old=show(old), new=show(new))


def _remarks(report: Report[Any]) -> Iterator[SheetRemark]:
    detail = report.detail
    if isinstance(detail, Revision):
        yield SheetRemark(tr("Mended on the way"), [each.message for each in detail.mended])
        yield SheetRemark(tr("Cells that are overwritten"), [each.what_it_held for each in detail.overwritten])
        stale = [_old_and_new(each.cell, each.old, each.new) for each in detail.replaced]
        yield SheetRemark(tr("Its own formulas give other values than were saved"), stale)
    if isinstance(detail, Migration):
        moved = [_old_and_new(each.labelled_cell, each.old, each.new) for each in detail.moved]
        yield SheetRemark(tr("Results that change"), moved)
        recovered = [each.what_it_held for each in detail.recovered]
        yield SheetRemark(tr("Cells with no place on the new sheet, which are kept on a tab of their own"), recovered)
        if detail.renamed:
            renamed = tr("with the template's macros, or without them, its name is {file}", file=detail.renamed.name)
            yield SheetRemark(tr("Its file is renamed"), [renamed])
    uncomputed = [
        tr("{cells}: {reason}", cells=first_few(cells, len(cells), total), reason=reason)
        for reason, total, cells in report.summary.uncomputed
    ]
    yield SheetRemark(tr("Formulas that cannot be calculated here, and are left as saved"), uncomputed)


def remarks_on(report: Report[Any]) -> list[SheetRemark]:
    """Words what a recalculation or an update does to one sheet, beyond its problems and notes."""
    return [remark for remark in _remarks(report) if remark.lines]


def _check(request: SendingRequest) -> None:
    if (request.master is None) == (request.delivery in (Delivery.RULES, Delivery.TEMPLATE)):
        raise BadRequest(tr("choose a master, and whether its rules or all of it are sent"))
    if request.lang not in (None, *LANGUAGES) or request.edition not in (None, *EDITIONS):
        raise BadRequest(tr("choose a language and an edition from their lists"))


def _rules_that_change(party: Party, master: Master | None, lang: str) -> Iterator[Message]:
    for game in (game for game in (master.games if master else ()) if game in party.rules):
        assert master and master.character.format
        changes = rule_changes(present_rules(party, game), master.rules, game)
        # A master of an older format has no say on the rules that it lacks.
        yield from by_label([each for each in changes if each.key.name in master.character.format.names], lang)


def plan_sending(campaign: Campaign, request: SendingRequest) -> Proposal[Sending]:
    """Raises NotAgreed, which lists them, if the sheets need hidden cells that the GM has not agreed to share."""
    _check(request)
    path, agrees, master = request.master, request.share_hidden, None
    receivers = replace(campaign, paths=[request.file]) if request.file else campaign
    proposal: Proposal[Any]
    if request.delivery in (Delivery.RULES, Delivery.VALUES):
        master = load_master(path, agrees) if path else None
        proposal = recalculation(receivers, master)
    else:
        master = load_template(path, request.lang, request.edition, agrees)[1] if path else None
        update = UpdateRequest(path, request.lang, request.edition, share_hidden=agrees)
        proposal = plan_update(receivers, update)
    party = read_party(campaign)
    sending = Sending(
        proposal.result.reports,
        movements(party, sheets_after(campaign, party, proposal), list(GAMES)),
        list(_rules_that_change(party, master, request.told_in)),
        proposal.result.disclosure,
        master.additions if master else (),
    )
    return proposal.with_result(sending)
