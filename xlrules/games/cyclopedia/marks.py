"""Finds the figures of a Cyclopedia character that were typed over the worked ones, or that rest on a stand-in."""

from xlrules.games.cyclopedia import career, carrier
from xlrules.games.cyclopedia.words import Save
from xlrules.games.filled import FilledSheet
from xlrules.games.marks import Marks
from xlrules.games.stand_ins import common_causes, is_blank_score, places_with_stand_ins
from xlrules.rules.values import is_blank
from xlrules.rules.words import Place

STAND_IN = ("ose", "becmi", "srd", "srd5", "pf")
_OF_THE_LOAD = ("load", "running", "encounter", "spare", "shed")


def save_key(save: Save) -> str:
    return f"saves.{save.id}"


def _worked_otherwise(sheet: FilledSheet) -> dict[str, float]:
    """Gives the worked value of each figure that the sheet shows otherwise.

    THAC0 and the saves are worked out for the level that the sheet shows, so a typed level is marked only once.
    """
    standing, saves = career.standing(sheet), career.saves(sheet)
    pairs = {
        "thac0": (career.thac0(sheet), career.worked_thac0(sheet)),
        **{save_key(save): (saves[save], career.worked_save(sheet, save)) for save in Save},
    }
    if standing and "pc_experience" in sheet.book.areas:
        pairs["level"] = standing
    return {figure: worked for figure, (shown, worked) in pairs.items() if worked is not None and shown != worked}


def marks_of(sheet: FilledSheet) -> Marks:
    worked, places, stand_ins = _worked_otherwise(sheet), places_with_stand_ins(sheet, STAND_IN), set[str]()
    if Place.CARRIED in places:
        stand_ins.add("weight")
    if Place.CARRIED in places or is_blank_score(sheet, "strength"):
        stand_ins.update(_OF_THE_LOAD)
        stand_ins.update(["chase_feet"] if sheet.number("out_run_rounds") else [])
        stand_ins.update([] if carrier.rides(sheet) else ["speed"])
    if Place.MOUNT in places and carrier.has_mount(sheet):
        stand_ins.update(["mount.load", "mount.speed", "speed"])
    if is_blank_score(sheet, "dexterity") and sheet.number("out_armour_class") is not None:
        stand_ins.add("armour_class")
    is_worked_out = career.worked_save(sheet, Save.SPELLS) is not None and is_blank(sheet.named("pc_save_spells"))
    if is_blank_score(sheet, "wisdom") and is_worked_out:
        stand_ins.add(save_key(Save.SPELLS))
    return Marks(worked, stand_ins, list(common_causes(sheet, STAND_IN, ["strength", "dexterity", "wisdom"])))
