"""The two promises, with each release as the judge."""

import importlib
import inspect
import re
import shutil
from itertools import product
from pathlib import Path

import openpyxl
import pytest

import xlrules as package
from tests.released.comparing import assert_same_files, assert_same_json, without_who_carries
from tests.released.conftest import COMMITS
from tests.support.books import Saved, put, workbook
from tests.support.updating import Opened, with_falls
from xlrules.character.formats import RELEASED

GAMES, LANGUAGES, EDITIONS = ("cyclopedia", "sombra"), ("es", "en"), ("portable", "xlwings", "lambda")
ABILITIES = {"pc_strength": 16, "pc_dexterity": 14, "pc_constitution": 12, "pc_gold": 137, "pc_silver_stored": 40}
ENTRIES = {
    "cyclopedia": {
        "inv_item": ["coraza", "shield", "mochila", "antorcha", "ídolo"], "inv_quantity": [None, None, None, 6],
        "inv_weight": [None, None, None, None, 125.5], "inv_place": [None, None, None, "mochila", "mount"],
        "pc_mount": "mula", "pc_exhausted": "sí", "pc_damage": 6, "pc_ac_bonus": 1, "rule_cn_per_bonus": 80,
    },
    "sombra": {
        "inv_item": ["espadón", "ídolo"], "inv_weight": [None, 12.5], "pc_armour": "cota de escamas",
        "pc_aguante": "yes", "pc_nights": 3, "pc_athletics": 5, "skill_name": ["Sigilo"], "skill_score": [4],
        "skill_dexterity": ["sí"], "object_material": "madera", "weapon_name": "espadón", "blow_damage": [14, 9],
        "blow_object_check": [17], "rule_sleep_dc": 12,
    },
}  # fmt: skip
OWN_CELLS = {"B1": 660, "B2": 18, "B3": "=SPEED(B1,B2)", "B4": '=SWIMPENALTY("cuero")+B3', "B5": "=CARGA(B1,B2)"}
PUBLIC_NAMES = (
    "xlrules_", "pc_", "inv_", "attack_", "spell_", "skill_", "object_", "weapon_", "blow_", "out_", "rule_", "table_",
    "col_",
)  # fmt: skip


@pytest.fixture(scope="module")
def every_kind(release, tmp_path_factory):
    """Every kind of sheet, made and filled by the release, and not calculated since."""
    root = tmp_path_factory.mktemp("released")
    party, own = root / "party", put(root / "own.xlsx", workbook(OWN_CELLS))
    commands = [["new", "master", "-o", root], ["new", "a", "b", "c", "-o", root / "walkers"]]
    for game, lang, edition in product(GAMES, LANGUAGES, EDITIONS):
        name = f"{game}-{lang}-{edition}"
        commands.append(["new", name, "--game", game, "--lang", lang, "--edition", edition, "-o", party])
    for lang, edition in product(LANGUAGES, ("lambda", "xlwings")):
        copy = party / f"attached-{lang}-{edition}.xlsx"
        commands.append(["attach", own, "--edition", edition, "--lang", lang, "-o", copy])
    release.prepare(*commands)

    entries = {path: ABILITIES | ENTRIES[game] for game in GAMES for path in party.glob(f"{game}-*")}
    entries |= {path: {"rule_cn_per_bonus": 80, "rule_sleep_dc": 12} for path in party.glob("attached-*")}
    # The first release left mules out of the loot, and exhaustion out of the pace, which were wrong results.
    for name, strength in (("a", 18), ("b", 7), ("c", 13)):
        on_foot = {"pc_strength": strength, "pc_mount": None, "pc_exhausted": None, "inv_place": []}
        entries[root / "walkers" / f"{name}.xlsx"] = ENTRIES["cyclopedia"] | on_foot
    release.fill(entries)
    return root


@pytest.fixture
def both(release, every_kind, xlrules, tmp_path):
    """Runs a command with each version, on its own copy of the sheets."""
    shutil.copytree(every_kind, tmp_path, dirs_exist_ok=True)
    shutil.copytree(every_kind, tmp_path / "then")
    return lambda *arguments: (release.command(*arguments, folder=tmp_path / "then"), xlrules(*arguments))


@pytest.fixture(scope="module")
def surface(release):
    return release.ask("surface")


# The latest release judges these and many more in test_commands.py.
first_release_only = pytest.mark.parametrize("release", COMMITS[:1], indirect=True)


@first_release_only
@pytest.mark.parametrize(
    "command",
    [
        "recalc walkers --check --jobs 2 --json",
        "recalc walkers party/sombra-en-lambda.xlsx --rules master.xlsx --out copies --json",
        "repair walkers --json",
        "party walkers party/sombra-es-portable.xlsx --lang en --out screen.xlsx --json",
        "recalc missing.xlsx --json",
    ],
)
def test_the_same_status_and_json(both, command):
    then, now = both(*command.split())
    assert now.status == then.status
    assert_same_json(now.json, then.json)


@first_release_only
def test_a_haul_leaves_the_same_paces(both):
    then, now = both("loot", "walkers", "800", "--item", "ídolo=300", "--item", "coraza", "--json")
    assert now.status == then.status
    assert_same_json(without_who_carries(now.json), without_who_carries(then.json))


def test_the_same_saved_values_no_problem_and_nothing_to_repair(both, xlrules):
    then, now = both("recalc", "party", "--json")
    assert now.status == then.status
    assert_same_json(now.json, then.json)
    assert [sheet["problems"] for sheet in now.json["sheets"]] == [[]] * 16
    assert [sheet["uncomputed"] for sheet in now.json["sheets"]] == [[]] * 16
    assert [sheet["status"] for sheet in xlrules("repair", "party", "--json").json["sheets"]] == ["unchanged"] * 16
    assert_same_files("party", "then/party")


def test_every_kind_of_sheet_takes_the_rules_of_a_released_master(release, every_kind, xlrules):
    shutil.copytree(every_kind, Path.cwd(), dirs_exist_ok=True)
    release.fill({"master.xlsx": {"rule_cn_per_bonus": 50}})
    sheets = [*Path("party").glob("cyclopedia-*"), *Path("party").glob("attached-*")]
    assert xlrules("recalc", *sheets, "--rules", "master.xlsx").status == 0
    assert [Saved(path)["rule_cn_per_bonus"] for path in sheets] == [50] * 10


@pytest.mark.parametrize(("game", "lang", "edition"), list(product(GAMES, LANGUAGES, EDITIONS)))
def test_a_released_sheet_is_updated_with_all_its_entries(every_kind, xlrules, game, lang, edition):
    path = shutil.copy(next(every_kind.glob(f"party/{game}-{lang}-{edition}.*")), ".")
    report = xlrules("update", path, "--edition", "portable", "--json").sheet
    assert report["problems"] == []
    assert report["recovered"] == []
    saved = Saved(report["renamed"] or path)
    assert saved["xlrules_format"] == RELEASED
    for name, entry in (ABILITIES | ENTRIES[game]).items():
        assert (saved[name][: len(entry)] if isinstance(entry, list) else saved[name]) == entry, name


def test_a_released_master_is_still_a_template(release, every_kind, xlrules):
    shutil.copytree(every_kind, Path.cwd(), dirs_exist_ok=True)
    release.fill({"master.xlsx": {"rule_cn_per_bonus": 50}})
    with_falls(Opened("master.xlsx")).book.save("master.xlsx")
    assert xlrules("new", "Eva", "--template", "master.xlsx", "-o", "walkers").status == 0
    assert xlrules("update", "walkers/a.xlsx", "--to", "master.xlsx").status == 0
    for path in ("walkers/Eva.xlsx", "walkers/a.xlsx"):
        assert xlrules("set", path, "pc_fall=20").status == 0
        assert Saved(path)["Caídas!B2"] == 3  # the master's dice for 20 feet
        assert Saved(path)["rule_cn_per_bonus"] == 50


# The first release kept no record beside its backups, so they tell nothing of a copy.
@pytest.mark.parametrize("release", COMMITS[1:], indirect=True)
def test_a_released_copy_that_comes_back_late_is_merged_by_the_releases_own_backups(release, every_kind, xlrules):
    shutil.copytree(every_kind, Path.cwd(), dirs_exist_ok=True)
    late = put("late/a.xlsx", Path("walkers/a.xlsx").read_bytes())
    release.fill({"master.xlsx": {"rule_cn_per_bonus": 50}, late: {"pc_dexterity": 17}})
    release.prepare(["recalc", "walkers", "--rules", "master.xlsx"])
    assert xlrules("set", "walkers", "gold=40").status == 0
    assert xlrules("collect", "walkers", late, "--json").json["questions"] == []
    merged = Saved("walkers/a.xlsx")
    assert merged["pc_dexterity"] == 17
    assert merged["pc_gold"] == 40
    assert merged["rule_cn_per_bonus"] == 50


def test_the_backup_that_a_release_kept_opens_whole(release, every_kind, xlrules):
    shutil.copytree(every_kind, Path.cwd(), dirs_exist_ok=True)
    release.fill({"master.xlsx": {"rule_cn_per_bonus": 50}})
    backup = release.command("recalc", "walkers/a.xlsx", "--rules", "master.xlsx", "--json").sheet["backup"]
    assert [sheet["name"] for sheet in xlrules("recalc", "walkers", "--json").json["sheets"]] == ["a", "b", "c"]
    assert xlrules("recalc", shutil.copy(backup, "restored.xlsx")).status == 0
    assert Saved("restored.xlsx")["rule_cn_per_bonus"] == ENTRIES["cyclopedia"]["rule_cn_per_bonus"]


@pytest.mark.parametrize(("game", "edition"), list(product(GAMES, EDITIONS)))
def test_a_new_sheet_has_every_public_name(every_kind, xlrules, game, edition):
    xlrules("new", "today", "--game", game, "--edition", edition)
    paths = next(Path().glob("today.*")), next(every_kind.glob(f"party/{game}-es-{edition}.*"))
    now, then = (openpyxl.load_workbook(path, read_only=True).defined_names for path in paths)
    cells = (name for name in then if "LAMBDA(" not in then[name].attr_text and name.startswith(PUBLIC_NAMES))
    assert [name for name in (*cells, *filter(str.isupper, then)) if name not in now] == []


@pytest.mark.parametrize(
    "command",
    ["", "--version", "new", "new a A", "calc NOPE(1)", "calc SPEED", "calc SPEED(x)", "loot party 1,5",
     "party party -o a.txt", "attach own.xlsx --edition lambda", "attach master.xlsx --edition lambda"],
)  # fmt: skip
def test_the_same_exit_status(both, command):
    then, now = both(*command.split())
    assert now.status == then.status


def test_every_flag_and_choice_is_still_offered(surface, xlrules):
    for command, arguments in surface["commands"].items():
        outcome = xlrules(*command.split(), "--help")
        assert outcome.status == 0, command
        promised = {word for each in arguments for word in (*each["flags"], *(each["choices"] or ()))}
        assert promised <= set(re.findall(r"[\w-]+", outcome.out)), command


def test_every_function_and_argument_is_still_there(surface):
    assert set(surface["exported"]) <= set(package.__all__)
    served = importlib.import_module(surface["xlwings module"])  # the VBA of released sheets names it
    for name, parameters in surface["parameters"].items():
        now = list(inspect.signature(getattr(package, name)).parameters.values())
        assert [each.name for each in now[: len(parameters)]] == parameters
        assert all(each.default is not each.empty for each in now[len(parameters) :])
        assert list(inspect.signature(getattr(served, name)).parameters)[: len(parameters) + 1] == [
            *parameters,
            "rules",
        ]


# The results that a release had wrong. The book's attack table asks for 20 here, which a 19 with +1 reaches.
CORRECTED = {"ROLLTOHIT(19,-5,1)": "19"}


def test_every_released_case(surface, xlrules):
    printed = [xlrules("calc", formula).out.splitlines()[0] for formula, _ in surface["cases"]]
    assert printed == [CORRECTED.get(formula, expected) for formula, expected in surface["cases"]]
