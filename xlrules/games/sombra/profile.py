"""One Sombra character at a glance."""

from xlrules.games.filled import FilledSheet
from xlrules.games.profile import FigureGroup, MainFigure, Portrayal, shown_list, signed
from xlrules.games.sombra.hero import ROLLS, Hero
from xlrules.locale import tr

_PENALTIES = {"skill_penalty": tr("Skill penalty"), "swim_penalty": tr("Swim penalty")}
_WEAPONS = {
    "attack_weapon": tr("Weapon"),
    "attack_total": tr("Attack"),
    "attack_damage": tr("Damage"),
    "show_attack_critical": tr("Critical"),
}
_SKILLS = {
    "skill_name": tr("Skill"),
    "skill_score": tr("Score"),
    "skill_total": tr("Total"),
    "skill_notes": tr("Notes"),
}


def portray(sheet: FilledSheet, who: Hero) -> Portrayal:
    sign = who.marks.sign
    fight = [
        MainFigure(tr("Hit points (PR)"), who.person.hit_points, box="pc_hp"),
        MainFigure(tr("Defensa"), who.typed["defence"], box="pc_defence"),
        *(MainFigure(label, signed(who.rolls[key]), sign(key)) for key, label in ROLLS.items()),
    ]
    load = [
        MainFigure(tr("Weight (kg)"), who.weight, sign("weight")),
        MainFigure(tr("Load"), who.load, sign("load")),
        *(MainFigure(label, signed(who.penalties[key]), sign(key)) for key, label in _PENALTIES.items()),
    ]
    night = [
        MainFigure(tr("Nights in a row"), who.nights, box="pc_nights"),
        MainFigure(tr("Tonight"), who.sleep, sign("sleep")),
        MainFigure(tr("Fortitude DC"), who.sleep_dc or None, sign("sleep_dc")),
    ]
    of_the_night = ["out_sleep_reason", *(["out_fatigue_reason"] if who.is_fatigued else [])]
    return Portrayal(
        [
            FigureGroup(tr("In a fight"), fight, ["out_combat_reason"]),
            FigureGroup(tr("Armour and load"), load, ["out_skill_reason", "out_swim_reason"], is_about_load=True),
            FigureGroup(tr("Sleeping in armour"), night, of_the_night),
        ],
        [
            shown_list(sheet, tr("Weapons"), _WEAPONS, bonuses=("attack_total",)),
            shown_list(sheet, tr("Skills"), _SKILLS, bonuses=("skill_score", "skill_total")),
        ],
    )
