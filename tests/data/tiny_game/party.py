from dataclasses import dataclass

from xlrules.games.party import Headline, Member, PartyView
from xlrules.layout import screen
from xlrules.locale import tr


@dataclass
class Caver(Member):
    sight: float


class View(PartyView):
    headlines = (Headline("out_sight", tr("Sight")),)
    needed = ("out_sight",)

    def member(self, sheet, file, name):
        return Caver(file, name, sheet.named("out_sight"))

    def summary(self, members):
        return [tr("{name} sees {feet} feet.", name=who.label, feet=who.sight) for who in members]

    def as_json(self, members):
        return {"caves": [who.sight for who in members]}

    def lay_out(self, plan, members):
        return screen.start(plan, tr("Caves"), tr("The party"), [30, 30], self.summary(members))
