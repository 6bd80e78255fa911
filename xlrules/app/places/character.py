"""A character: the figures with their reasons, the things and the problems; mending, and trading."""

from flask import Blueprint, render_template, request

from xlrules.app.desk import desk
from xlrules.app.offers import offer, offer_typing
from xlrules.jobs.amend import GONE, AmendRequest, plan_amend
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.dossier.job import Dossier, read_dossier
from xlrules.jobs.repair import RepairRequest, plan_repair
from xlrules.jobs.trade.counter import Deal, DealKind, trade_for
from xlrules.jobs.trade.job import plan_trade
from xlrules.locale import tr, tr_count

place = Blueprint("character", __name__)
# A hidden field, named by this and another field's name, has what that one first held.
_SHOWN = "shown:"
_TITLES = {
    DealKind.BUY: tr("Buy"),
    DealKind.SELL: tr("Sell"),
    DealKind.USE: tr("Use"),
    DealKind.GIVE: tr("Give"),
    DealKind.PAY: tr("Pay"),
}


def _dossier(key: str) -> Dossier:
    own = desk()
    return read_dossier(own.campaign, str(own.sheet(key)), own.lang)


def _kind() -> DealKind:
    try:
        return DealKind(request.form["kind"])
    except ValueError:
        raise BadRequest(tr("say what to buy, sell, use, pay or give")) from None


@place.get("/character")
def character() -> str:
    dossier = _dossier(request.args.get("file", ""))
    return render_template("character/page.html", dossier=dossier, titles=_TITLES, section="/party")


@place.post("/character/box")
def ask_for_a_value() -> str:
    dossier = _dossier(request.form["file"])
    if (box := dossier.boxes.by_name.get(request.form["key"])) is None:
        raise BadRequest(tr("That box is no longer in the sheet."))
    return render_template("character/box.html", dossier=dossier, box=box)


@place.post("/character/line")
def ask_for_a_line() -> str:
    dossier, row = _dossier(request.form["file"]), request.form.get("row", type=int)
    if (line := next((each for each in dossier.inventory or () if each.boxes and each.row == row), None)) is None:
        raise BadRequest(GONE)
    return render_template("character/line.html", dossier=dossier, line=line)


@place.post("/amend")
def amend() -> str:
    own, form = desk(), request.form
    shown = {name.removeprefix(_SHOWN): text for name, text in form.items() if name.startswith(_SHOWN)}
    amendment = AmendRequest(str(own.sheet(form["file"])), form.get("row", 0, int), form["was"], form, own.lang, shown)
    proposal = plan_amend(own.campaign, amendment)
    return offer_typing(tr("Change a line"), proposal, proposal.result, "set", tr("The change is written."))


@place.post("/character/deal")
def ask_for_a_deal() -> str:
    """Asks for the rest of a deal. With `what`, that is about a row of the inventory."""
    dossier, kind, what = _dossier(request.form["file"]), _kind(), request.form.get("what")
    line = next((each for each in dossier.inventory or () if each.item == what), None)
    if what and line is None:
        raise BadRequest(GONE)
    return render_template("character/deal.html", dossier=dossier, kind=kind, line=line, title=_TITLES[kind])


@place.post("/trade")
def trade() -> str:
    own, form, kind = desk(), request.form, _kind()
    receiver = str(own.sheet(form["to"])) if form.get("to") else ""
    count, price = form.get("count", ""), form.get("price", "")
    deal = Deal(str(own.sheet(form["file"])), kind, form["what"], own.lang, count, price, receiver)
    proposal = plan_trade(own.campaign, trade_for(own.campaign, deal))
    news = [line for each in proposal.result.dealings for line in each.news]
    return offer_typing(_TITLES[kind], proposal, proposal.result.reports, "trade", tr("The deal is written."), news)


@place.post("/repair")
def repair() -> str:
    """Mends one sheet, or with no `file` them all."""
    own = desk()
    campaign = own.campaign_of(own.sheet(request.form["file"])) if "file" in request.form else own.campaign
    proposal = plan_repair(campaign, RepairRequest(processes=1))
    mended = [report for report in proposal.result if report.detail]
    done = tr_count("{count} sheet is mended.", "{count} sheets are mended.", count=len(mended))
    problems = [each for each in proposal.findings if each.is_problem]
    return render_template("character/repair.html", offer=offer(proposal, "repair", done), mended=mended, left=problems)
