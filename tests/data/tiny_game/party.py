from dataclasses import dataclass

from xlrules.games.party import Headline, Member, PartyView, ScreenPage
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

    def page(self, members):
        return ScreenPage(tr("Caves"), tr("The party"), self.summary(members))
