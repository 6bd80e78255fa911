"""One Cyclopedia character at a glance."""

from xlrules.games.cyclopedia.adventurer import Adventurer
from xlrules.games.cyclopedia.class_panel import SAVES
from xlrules.games.cyclopedia.marks import save_key
from xlrules.games.filled import FilledSheet
from xlrules.games.profile import FigureGroup, MainFigure, Portrayal, shown_list
from xlrules.locale import tr

_WEAPONS = {
    "attack_weapon": tr("Weapon"),
    "attack_melee": tr("In melee"),
    "attack_missile": tr("At a distance"),
    "attack_damage": tr("Damage"),
    "attack_range": tr("Range"),
}
_SPELLS = {
    "spell_name": tr("Spell"),
    "spell_level": tr("Level"),
    "spell_prepared": tr("Times prepared"),
    "spell_range": tr("Range"),
    "spell_duration": tr("Duration"),
    "spell_effect": tr("Effect"),
}


def portray(sheet: FilledSheet, who: Adventurer) -> Portrayal:
    sign = who.marks.sign
    fight = [
        MainFigure(tr("Armour class"), who.armour_class, sign("armour_class")),
        MainFigure(tr("Hit points"), who.person.hit_points, box="pc_hp"),
        MainFigure(tr("THAC0"), who.thac0, sign("thac0")),
    ]
    moving = [
        MainFigure(tr("Running"), tr("{speed}'", speed=who.on_foot), sign("running")),
        MainFigure(tr("Encounter"), tr("{speed}'", speed=who.encounter), sign("encounter")),
        MainFigure(tr("Load (cn)"), who.load, sign("load")),
        MainFigure(tr("Rounds of running"), who.rounds),
    ]
    if who.mount:
        moving.append(MainFigure(tr("Mount"), tr("{speed}'", speed=who.mount.speed), sign("mount.speed")))
    saves = [MainFigure(label, who.saves[save], sign(save_key(save))) for save, label in SAVES.items()]
    career = [
        MainFigure(tr("Level"), who.standing and who.standing.level, sign("level")),
        MainFigure(tr("Experience"), who.person.experience, box="pc_experience"),
        MainFigure(tr("Next level at (XP)"), sheet.number("out_next_level")),
    ]
    of_the_load = "out_load_reason", "out_speed_reason", "out_stamina_reason"
    return Portrayal(
        [
            FigureGroup(tr("In a fight"), fight, ["out_armour_class_reason"]),
            FigureGroup(tr("On the road"), moving, of_the_load, is_about_load=True),
            FigureGroup(tr("Saving throws"), saves, ["out_saves_reason"]),
            FigureGroup(tr("Class and level"), career, ["out_level_reason"]),
        ],
        [
            shown_list(sheet, tr("Weapons"), _WEAPONS, bonuses=("attack_melee", "attack_missile")),
            shown_list(sheet, tr("Spells known and prepared"), _SPELLS),
        ],
    )
