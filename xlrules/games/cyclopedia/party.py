"""A Cyclopedia party: how fast it moves, and who holds it back."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from xlrules.games.cyclopedia.carrier import Carrier
from xlrules.games.filled import FilledSheet
from xlrules.games.party import Headline, Member, PartyView, Table
from xlrules.layout import screen
from xlrules.layout.form import Fixed, Form
from xlrules.layout.plan import Chart, Plan
from xlrules.locale import Message, tr, verbatim
from xlrules.rules.values import Value

_CHART_ROWS = 17
_FIGURES = ("weight", "load", "running", "encounter", "spare", "shed")


@dataclass
class Adventurer(Member):
    weight: float
    load: float
    running: float
    encounter: float
    spare: float
    shed: float
    # Of running, before exhaustion. None without a Constitution.
    rounds: float | None
    exhausted: bool
    carrier: Carrier

    @property
    def chase_feet(self) -> float | None:
        return None if self.rounds is None else self.rounds * self.running

    @property
    def bands(self) -> list[tuple[float, float]]:
        """Each one's limit and running speed, without the last, which has no limit."""
        table = self.carrier.rules.speed
        return sorted(zip(table.limit, table.running, strict=True))[:-1]


def _slowest(members: list[Adventurer]) -> list[Adventurer]:
    speed = min((who.running for who in members), default=0)
    return [who for who in members if who.running == speed]


def _pace(members: list[Adventurer]) -> list[Message]:
    """The party's speed, who sets it, and what they must shed."""
    slowest = _slowest(members)
    lines = [
        tr("The party moves at {running}' ({encounter}').", running=slowest[0].running, encounter=slowest[0].encounter)
    ]
    for who in slowest:
        if who.shed:
            lines.append(tr("{name} sets the pace, and must shed {cn} cn to go faster.", name=who.label, cn=who.shed))
    for who in members:
        if who.exhausted:
            lines.append(tr("{name} is exhausted, and runs at only {speed}'.", name=who.label, speed=who.encounter))
    return lines


def _chart(form: Form, members: list[Adventurer]) -> None:
    """Its figures go to the right of the printed page: the width of each character's bands, then their load."""
    plan, page, left = form.plan, form.page, form.width + 2
    count = max(len(who.bands) for who in members)
    speeds = [{who.bands[band][1] for who in members if band < len(who.bands)} for band in range(count)]
    titles = [" / ".join(f"{speed}'" for speed in sorted(each)) for each in speeds]
    page.widths += [4, 24, *[12] * (count + 1)]
    for column, title in enumerate([plan.text(tr("Chart figures")), *titles, plan.text(tr("Load"))], left):
        page.put(2, column, title, "header")
    for row, who in enumerate(members, 3):
        limits = [limit for limit, _ in who.bands]
        widths = [top - bottom for bottom, top in zip([0, *limits], limits, strict=False)]
        values: list[Value] = [who.label, *widths, *[0] * (count - len(widths)), who.load]
        for column, value in enumerate(values, left):
            page.put(row, column, value, "cell")
    figures = page.area(2, left, len(members) + 1, count + 2)
    page.chart = Chart(page.area(form.next_row, 1, _CHART_ROWS), figures, "cn")
    form.next_row += _CHART_ROWS - 1
    form.row(Fixed(None, "plain"))  # so that the printed area takes in the whole chart


class View(PartyView[Adventurer]):
    headlines = (
        Headline("out_running", change=lambda old, new: tr("{old}' -> {new}'", old=old, new=new)),
        Headline("out_load", tr("Load (cn)"), lambda old, new: tr("load {old} -> {new} cn", old=old, new=new)),
        Headline("out_speed_text", tr("Speed")),
    )
    needed = (*(f"out_{figure}" for figure in _FIGURES), "calc_strength")
    carrier_of = attrgetter("carrier")

    def member(self, sheet: FilledSheet, file: str, name: str) -> Adventurer:
        figures = {figure: sheet.named(f"out_{figure}") for figure in _FIGURES}
        exhausted = sheet.named("calc_exhausted") is True
        carrier = Carrier(sheet.rules, figures["weight"], sheet.named("calc_strength"))
        carrier.speed()  # fails if the tables are unusable
        rounds = 0 if exhausted else sheet.number("out_run_rounds")
        return Adventurer(file, name, **figures, rounds=rounds, exhausted=exhausted, carrier=carrier)

    def summary(self, members: list[Adventurer]) -> list[Table | Message]:
        headers = tr("Weight"), tr("Load"), tr("Speed"), tr("Room (cn)"), tr("Rounds"), tr("Chase (ft)")
        rows = [
            (
                who.label,
                who.weight,
                who.load,
                f"{who.running}' ({who.encounter}')",
                who.spare,
                who.rounds,
                who.chase_feet,
            )
            for who in members
        ]
        return [Table(["Cyclopedia", *headers], rows), *_pace(members)]

    def as_json(self, members: list[Adventurer]) -> dict[str, Any]:
        keys = ("file", "name", *_FIGURES, "rounds", "chase_feet", "exhausted")
        return {
            "party_speed": min((who.running for who in members), default=None),
            "slowest": [{"file": who.file, "name": who.name, "shed": who.shed} for who in _slowest(members)],
            "cyclopedia": [{key: getattr(who, key) for key in keys} for who in members],
        }

    def lay_out(self, plan: Plan, members: list[Adventurer]) -> Form:
        form = screen.start(
            plan, verbatim("Cyclopedia"), tr("The party: Cyclopedia"), [28, *[12.5] * 8], _pace(members)
        )
        load, speeds = (tr("Weight (cn)"), tr("Load (cn)")), (tr("Running"), tr("Encounter"))
        room, chase = (
            (tr("Room left (cn)"), tr("To speed up, shed (cn)")),
            (tr("Rounds of running"), tr("Chase until exhausted")),
        )
        form.headers(tr("Character"), *load, *speeds, *room, *chase, height=28)
        for who in members:
            screen.member_row(
                form,
                who.label,
                (who.weight, "cell"),
                (who.load, "cell"),
                (who.running, "result_feet"),
                (who.encounter, "result_feet"),
                (who.spare, "cell"),
                (who.shed, "cell"),
                (who.rounds, "cell"),
                (who.chase_feet, "cell_feet"),
            )
        form.heading(tr("Each load, against that character's speed bands"))
        _chart(form, members)
        return form
