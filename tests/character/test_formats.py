"""What every later release must keep. Never regenerate these files, nor shorten these lists."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from tests.support.books import Saved, put, sheet_of, typed_in, without_values
from tests.support.breadth import wide_only
from tests.support.package_copy import PackageCopy
from xlrules import games
from xlrules.character.create import fill
from xlrules.character.formats import RELEASED
from xlrules.games import RULESET

DATA = Path(__file__).parents[1] / "data"
FORMAT_1 = DATA / "format-1"
SIGNATURES = FORMAT_1 / "signatures.json"
SHEETS = {
    "Supermazas.xlsx": {"out_weight": 901, "out_load": 601, "out_running": 90, "out_encounter": 30, "out_problems": 0},
    "Putamierdus.xlsx": {"out_weight": 210, "out_load": 410, "out_running": 90, "out_problems": 0},
    "Gorp.xlsx": {
        "out_weight": 16.5,
        "out_skill_penalty": -2,
        "out_swim_penalty": -7,
        "out_object_state": "deteriorado",
    },
}


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_of_format_1_opens_whole(xlrules, name):
    original = (FORMAT_1 / name).read_bytes()
    path = put(name, without_values(original))
    report = xlrules("recalc", path, "--json").sheet
    assert report["problems"] == []
    assert report["uncomputed"] == []
    assert SHEETS[name].items() <= report["results"].items()
    assert xlrules("repair", path, "--json").sheet["status"] == "unchanged"
    master = put("master.xlsx", sheet_of({}, report["game"]))
    assert xlrules("recalc", path, "--rules", master).status == 0
    assert Saved(path)["inv_item"] == Saved(original)["inv_item"]


FORMAT_2 = {
    "Supermazas.xlsx": {"out_load": 601, "out_level": 4, "out_thac0": 17, "out_armour_class": 1, "out_mount_load": 150},
    "Putamierdus.xlsx": {"out_load": 410, "out_level": 5, "out_spells_3": 1, "out_next_level": 40000},
    "Gorp.xlsx": {"out_weight": 16.5, "out_swim_penalty": -7, "out_object_state": "deteriorado"},
    "Aldric.xlsx": {"out_weight": 520, "out_load": 320, "out_running": 120},
    "from-a-master.xlsx": {"out_load": 360},
    "recovered.xlsx": {"out_load": 360, "out_running": 120},
    "attached-sombra.xlsx": {"out_weight": 16.5, "out_skill_penalty": -2, "out_swim_penalty": -7},
}


FORMAT_3 = {
    # 660 cn of arms, 3 torches of 20, a gem of 1 and 40 coins; Strength 18 takes 300 off.
    "Supermazas.xlsx": {"out_weight": 761, "out_load": 461, "out_running": 90, "out_level": 4, "out_wealth": 140},
    "Brunilda.xlsx": {"out_weight": 460, "out_load": 460, "out_running": 90, "out_level": 3},
    "Gorp.xlsx": {"out_weight": 16.5, "out_fatigued": True},
    # Its own sheet says 52 lb.
    "Aldric.xlsx": {"out_weight": 520, "out_load": 320, "out_running": 120},
    # Its master takes 50 cn off for each point of bonus.
    "from-a-master.xlsx": {"out_load": 510},
    "recovered.xlsx": {"out_load": 360, "out_running": 120},
    "attached-sombra.xlsx": {"out_weight": 16.5, "out_skill_penalty": -2, "out_swim_penalty": -7},
}
SAMPLES = {2: FORMAT_2, 3: FORMAT_3}


@pytest.mark.parametrize(("number", "name"), [(number, name) for number in SAMPLES for name in SAMPLES[number]])
def test_a_sheet_of_a_later_format_opens_whole(xlrules, number, name):
    path = put(name, without_values((DATA / f"format-{number}" / name).read_bytes()))
    assert Saved(path)["xlrules_format"] == number
    report = xlrules("recalc", path, "--json").sheet
    assert report["problems"] == []
    assert report["uncomputed"] == []
    assert report["results"]["out_problems"] == 0
    assert SAMPLES[number][name].items() <= report["results"].items()
    assert xlrules("repair", path, "--json").sheet["status"] == "unchanged"
    assert xlrules("recalc", path, "--rules", put("master.xlsx", sheet_of({}, report["game"]))).status == 0


@pytest.mark.parametrize("number", SAMPLES)
def test_a_workbook_with_only_the_functions_opens_whole(xlrules, number):
    path = put("a.xlsx", without_values((DATA / f"format-{number}" / "functions-only.xlsx").read_bytes()))
    assert Saved(path)["xlrules_format"] == number
    report = xlrules("recalc", path, "--json").sheet
    assert report["problems"] == []
    assert report["uncomputed"] == []
    assert Saved(path)["B3:B4"] == [360, 120]  # CARGA and SPEED of 660 cn at Strength 18
    assert xlrules("repair", path, "--json").sheet["status"] == "unchanged"


def test_a_master_of_format_3_gives_its_rules_and_its_tab(xlrules):
    path = put("Ana.xlsx", sheet_of({"pc_name": "Ana", "pc_strength": 18, "pc_gold": 660}))
    report = xlrules("update", path, "--to", DATA / "format-3" / "master.xlsx", "--json").sheet
    assert report["problems"] == []
    assert report["results"]["out_load"] == 660 - 3 * 50
    assert xlrules("set", path, "pc_fall=20").status == 0
    assert Saved(path)["Caídas!B2"] == 3  # the master's dice for 20 feet


@pytest.fixture
def party(tmp_path):
    """As release 1.0 left it. Hugo had 30 gp, and then came `set`, `loot` and the party's screen."""
    return shutil.copytree(DATA / "format-2-backups", tmp_path / "party")


def test_the_backups_of_format_2_are_undone_from_the_last(xlrules, party):
    before_set, before_loot = (path.read_bytes() for path in sorted(party.glob("xlrules-backups/*/Hugo.xlsx")))
    sheet = party / "Hugo.xlsx"

    assert xlrules("undo", party, "--json").json["run"]["command"] == "loot party 200 --apply --xp"
    assert sheet.read_bytes() == before_loot
    assert Saved(sheet)["pc_gold"] == 130

    assert xlrules("undo", party, "--json").json["run"]["command"] == "set party gold+=100"
    assert sheet.read_bytes() == before_set
    assert Saved(sheet)["pc_gold"] == 30


def test_the_screen_and_the_backups_of_format_2_are_no_characters(xlrules, party):
    outcome = xlrules("party", party, "-o", party / "party.xlsx", "--json")
    assert outcome.status == 0
    assert Path(outcome.sheet["file"]) == party / "Hugo.xlsx"


def test_signatures_only_grow_at_the_end():
    for signature in json.loads(SIGNATURES.read_text(encoding="utf-8")):
        current = RULESET.functions[signature.partition("(")[0]].signature.text("en")
        assert current == signature or current.startswith(signature[:-1] + ", [")


def test_the_released_formats_are_never_changed():
    folder = Path(games.__file__).parent
    files = (path for number in range(1, RELEASED + 1) for path in folder.glob(f"**/formats/{number}-*.json"))
    assert {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()[:16] for path in files
    } == {
        "cyclopedia/formats/1-en.json": "b6112f37d49a3372",
        "cyclopedia/formats/1-es.json": "58c76084e97f81f9",
        "formats/1-en.json": "5f30441dd60dbd1f",
        "formats/1-es.json": "1760732b3ec8f6fe",
        "sombra/formats/1-en.json": "d78501e848c123a6",
        "sombra/formats/1-es.json": "886b050aed84c9c6",
        "cyclopedia/formats/2-attached-en.json": "59dcba9892db4fa4",
        "cyclopedia/formats/2-attached-es.json": "761e5724a44e8db3",
        "cyclopedia/formats/2-en.json": "432e0991b73fc2a7",
        "cyclopedia/formats/2-es.json": "76146154fbb117aa",
        "formats/2-en.json": "019cbd4a9463dbcb",
        "formats/2-es.json": "ea41cf018b36a5ad",
        "sombra/formats/2-attached-en.json": "6c488f834f179dac",
        "sombra/formats/2-attached-es.json": "1606d192e7feacf2",
        "sombra/formats/2-en.json": "0aa89e6669716e30",
        "sombra/formats/2-es.json": "07337896dd0f468c",
        "cyclopedia/formats/3-attached-en.json": "2fcf459b3ba9a4eb",
        "cyclopedia/formats/3-attached-es.json": "06c3710884f2b8d7",
        "cyclopedia/formats/3-en.json": "625c7421097b6455",
        "cyclopedia/formats/3-es.json": "c7fcac0a0eb6d178",
        "formats/3-en.json": "8f09b815053f8e0c",
        "formats/3-es.json": "e884a2902c65a414",
        "sombra/formats/3-attached-en.json": "111cb6f6b0c7fd52",
        "sombra/formats/3-attached-es.json": "8574cbc625675be8",
        "sombra/formats/3-en.json": "009f1f359ab89811",
        "sombra/formats/3-es.json": "f9cb005425380bbb",
    }


@wide_only
def test_a_sentence_can_be_reworded(xlrules, tmp_path):
    old, new = "You can carry", "There is room for"
    entries, copy = {"pc_strength": 18, "pc_gold": 660}, PackageCopy(tmp_path / "later")
    copy.replace("games/cyclopedia/load_panel.py", old, new)
    copy.replace("character/formats.py", f"RELEASED = {RELEASED}", f"RELEASED = {RELEASED + 1}")
    handed_out = put(tmp_path / "old.xlsx", typed_in(entries, lang="en"))
    assert copy.reports("recalc", handed_out)[0]["problems"] == []

    put(handed_out, fill(handed_out.read_bytes(), {"out_load_reason": "typed over"}))
    [report] = copy.reports("repair", handed_out)
    assert len(report["mended"]) == 1
    assert report["problems"] == []
    assert Saved(handed_out)["out_load_reason"].endswith(f"{old} 40 cn more.")

    copy.run("new", "new", "--lang", "en")
    reworded = put(tmp_path / "new.xlsx", fill((copy.folder / "new.xlsx").read_bytes(), entries))
    assert copy.reports("recalc", reworded)[0]["problems"] == []
    assert Saved(reworded)["out_load_reason"].endswith(f"{new} 40 cn more.")
    assert Saved(reworded)["xlrules_format"] == RELEASED + 2


@pytest.mark.parametrize(
    ("number", "advice"),
    [(RELEASED + 2, "upgrade xlrules"), (1e300, "upgrade xlrules"), (0, "were changed"), (0.5, "were changed")],
)
def test_an_unknown_format_is_refused(xlrules, number, advice):
    report = xlrules("recalc", put("a.xlsx", typed_in({"xlrules_format": number})), "--json").sheet
    assert report["status"] == "refused"
    assert advice in report["problems"][0]["message"]
