"""House rules: changing a setting or a table, seeing whose numbers move, and sending the rules to the sheets."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from flask import Blueprint, render_template, request

from xlrules.app.desk import desk
from xlrules.app.offers import offer
from xlrules.app.rule_fields import RuleFields
from xlrules.jobs.common.terms import GAMES
from xlrules.jobs.house_rules.job import HouseRulesRequest, plan_house_rules
from xlrules.jobs.house_rules.listing import ListedRow, ListedTable, RulesListingRequest, plan_rules_listing
from xlrules.jobs.house_rules.sending import remarks_on
from xlrules.locale import Message, tr

place = Blueprint("rules", __name__)
_ROWS_TO_A_PAGE = 20


class RowsInSight(NamedTuple):
    """One page of a table's rows, of those that are sought."""

    rows: Sequence[ListedRow]
    page: int
    pages: int
    page_field: str
    is_searchable: bool


def _in_sight(table: ListedTable) -> RowsInSight:
    """Picks the rows to draw. A new row stays on top until it is sent, so that it does not move while it is typed."""
    id, is_long = table.spec.id, len(table.rows) > _ROWS_TO_A_PAGE
    sought, only_ours = request.form.get(f"find-{id}", ""), request.form.get(f"ours-{id}", "")
    found = [row for row in table.rows_with(sought) if not row.is_unsent]
    if only_ours:
        found = [row for row in found if row.is_edited or row.is_house_rule]
    # Each search has its own field, so that a new one begins on its first page.
    page_field = f"page-{id}-{only_ours}-{sought}"
    pages = max(1, ceil(len(found) / _ROWS_TO_A_PAGE))
    page = max(1, min(request.form.get(page_field, 1, type=int), pages))
    unsent = sorted((row for row in table.rows if row.is_unsent), key=lambda row: (len(row.key), row.key), reverse=True)
    rows = [*unsent, *found[(page - 1) * _ROWS_TO_A_PAGE : page * _ROWS_TO_A_PAGE]]
    return RowsInSight(rows, page, pages, page_field, is_long)


@place.get("/rules")
def rules() -> str:
    own = desk()
    listing = plan_rules_listing(own.campaign, RulesListingRequest(own.lang, request.args.get("game"))).result
    return render_template("rules/place.html", listing=listing, games=GAMES, table=request.args.get("table", ""))


@place.post("/rules/try")
def try_edits() -> str:
    """Draws the settings or one table with the GM's edits, and beside them whose numbers move."""
    own, game = desk(), request.form["game"]
    fields = RuleFields(own.lang, request.form)
    listing = plan_rules_listing(own.campaign, RulesListingRequest(own.lang, game, fields.edits())).result
    table, trial = listing.tables.get(request.form.get("table", "")), None
    if listing.has_edits and not listing.faults:
        trial = plan_house_rules(own.campaign, HouseRulesRequest(own.lang, game, fields.edits())).result
    return render_template(
        "rules/editor.html",
        listing=listing,
        table=table,
        in_sight=table and _in_sight(table),
        fields=fields,
        trial=trial,
    )


def _offer_rules(title: Message, asked: HouseRulesRequest, done: Message) -> str:
    proposal = plan_house_rules(desk().campaign, asked)
    return render_template(
        "rules/preview.html",
        title=title,
        offer=offer(proposal, "recalc", done),
        rule_changes=proposal.result.changes,
        movements=proposal.result.movements,
        reports=proposal.result.reports,
        remarks_on=remarks_on,
        findings=proposal.findings,
        is_to_a_master=bool(asked.file) and any(each.summary.is_master for each in proposal.result.reports),
    )


@place.post("/rules/send")
def send() -> str:
    lang, form = desk().lang, request.form
    edits = RuleFields(lang, form).edits()
    asked = HouseRulesRequest(lang, form["game"], edits, apply=True, masters_too=bool(form.get("masters_too")))
    return _offer_rules(
        tr("Apply the rules to every sheet"),
        asked,
        tr("The sheets have the new rules. Now give the players their copies, from Send out."),
    )


@place.post("/rules/mend")
def mend() -> str:
    """Gives one sheet the rules that the campaign has now."""
    own = desk()
    asked = HouseRulesRequest(own.lang, request.form.get("game"), apply=True, file=str(own.sheet(request.form["file"])))
    return _offer_rules(tr("Give it the campaign's rules"), asked, tr("The sheet has the campaign's rules."))
