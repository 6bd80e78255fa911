"""Lines of an inventory as players write them. The weights are the tables': a torch is 20 cn, an arrow half of one."""

import random

import pytest

from tests.support.books import Saved, put, sheet_of, typed_in
from tests.support.breadth import sampled
from xlrules.character.opening import open_character
from xlrules.games import GAMES, RULESET
from xlrules.rules.goods import Line
from xlrules.rules.loading import LONGEST_SYNONYMS
from xlrules.rules.naming import key_of

pytestmark = sampled(tests=2)

ASKS = None
# Each line's weight, what the row says that it was taken for, and its worth if it has one.
CYCLOPEDIA = {
    "3 antorchas": (60, "3 × antorcha"), "antorchas x3": (60, "3 × antorcha"), "antorchas (3)": (60, "3 × antorcha"),
    "3x Torch": (60, "3 × antorcha"), "antorchas: 3": (60, "3 × antorcha"), "Tres antorchas": (60, "3 × antorcha"),
    "VIROTES 30": (10, "30 × virote"), "Oil, 4 flasks": (40, "4 × aceite"), "- 2 dagas": (20, "2 × daga"),
    "2 frascos de aceite": (20, "2 × aceite"), "+1 arrows x 6": (3, "6 × flecha +1"),
    "capa élfica": (0, "capa larga (en uso, no pesa)"), "Cold iron longsword": (60, "espada normal"),
    "espada +1 (+3 contra no muertos)": (60, "espada normal +1"), "daga (+3 contra orcos)": (10, "daga"),
    "espada bastarda (1d6+1)": (80, "espada bastarda"), "cota de mallas (CA: 5)": (400, "cota de mallas"),
    "martillo +1": (50, "martillo de guerra +1"), "martillo": (10, "martillo"),
    "carcaj con 20 flechas": (15, "carcaj + 20 × flecha"), "Quiver (12 arrows)": (11, "carcaj + 12 × flecha"),
    "Escudo con el emblema del sol": (100, "escudo"), "varita (12 cargas)": (10, "varita"),
    "cuerda (15 m)": (50, "cuerda (50 pies)"), "100' rope": (100, "cuerda (100 pies)"),
    "10-foot pole": (100, "pértiga (10 pies)"), "2 cuerdas de 30 m": (200, "2 × cuerda (100 pies c/u)"),
    "7 raciones de hierro": (490, "7 × raciones de hierro (7 días c/u)"),
    "raciones de hierro (3 días)": (30, "raciones de hierro (3 días)"),
    "gema de 100 mo": (1, "gema, 100 mo", 100), "Ruby (1,000 gp)": (1, "piedra preciosa, 1000 mo", 1000),
    "3 gemas de 50 mo": (3, "3 × gema, 150 mo", 150), "3 gemas (90 mo en total)": (3, "3 × gema, 90 mo", 90),
    "anillo con rubí (5 mp)": (10, "anillo, 0,5 mo", 0.5), "30 mo": (30, "30 monedas, 30 mo", 30),
    "bolsa con 18 mo": (20, "bolsa de cinto + 18 monedas, 18 mo", 18),
    "3 gemas (150 mo)": ASKS, "carcaj (20)": ASKS, "varita (7)": ASKS, "cuerda (2)": ASKS, "cuero (7)": ASKS,
    "gema (500)": ASKS, "espada y escudo": ASKS, "mochila con ropa": ASKS, "carcaj con flechas": ASKS,
    "cuerda (1,5 m)": ASKS, "espada élfica corta": ASKS, "escudo (-1 CA)": ASKS, "vendas x5": ASKS,
    "2 antorchas (3)": ASKS, "saco de harina": ASKS, "cuerda de arco": ASKS, "ring mail": ASKS, "45 pp": ASKS,
    "toy sword": ASKS, "honda + 20 piedras": ASKS, "2nd dagger": ASKS, "raciones x5": ASKS,
}  # fmt: skip
MISLEADING = dict.fromkeys(
    [
        "3-man tent",
        "2H sword",
        "2 hand sword",
        "libro de conjuros (5)",
        "anillo de deseos (3)",
        "3-4 antorchas",
        "Torches -3",
        "escudo de armas",
        "escudo (en la mula)",
        "cota de mallas (en casa)",
        "20 coronas de oro",
        "horse shoes",
        "chain shirt",
        "bolsa con 6 gemas (10 mo c/u)",
        "carne (6 días)",
        "yelmo con cuernos",
    ],
    ASKS,
) | {
    "portapergaminos con 3 pergaminos": (6, "portapergaminos + 3 × pergamino"),
    "3 capas": (30, "3 × capa larga (en uso, no pesa)"),
}
SOMBRA = {
    "raciones (1 semana)": (3.5, "raciones (7 días)"), "raciones x2": (1, "2 × raciones (1 día c/u)"),
    "20 flechas": (1.5, "20 × flecha"), "arco largo": (1.5, "arco largo"),
    "cota de mallas enana": (20, "cota de mallas"),
    "2 broqueles": (5, "2 × broquel"), "collar (200 po)": (0, "amuleto, 200 mo", 200), "escudo": ASKS,
    "armadura de cuero negro tachonado": ASKS,
}  # fmt: skip
GAMES_AND_LINES = pytest.mark.parametrize(
    ("game", "lines"), [("cyclopedia", CYCLOPEDIA), ("cyclopedia", MISLEADING), ("sombra", SOMBRA)]
)


def as_read(saved, lines):
    rows = zip(lines, *(saved[name] for name in ("read_inv_item", "row_total", "row_taken", "row_worth")), strict=False)
    return {
        line: ASKS if read == "!" else (total, taken, worth) if worth else (total, taken)
        for line, read, total, taken, worth in rows
    }


def stock_of(game):
    return GAMES[game].play.party.loot.stock


@GAMES_AND_LINES
def test_each_line_is_weighed_and_shown_or_else_asks(game, lines):
    saved = Saved(sheet_of({"inv_item": list(lines)}, game))
    assert as_read(saved, lines) == lines
    assert saved["out_problems"] == list(lines.values()).count(ASKS)
    assert saved["out_wealth"] == sum(each[2] for each in lines.values() if each and each[2:])
    assert all(note for note, each in zip(saved["row_note"], lines.values(), strict=False) if each is ASKS)


@GAMES_AND_LINES
def test_libreoffice_reads_them_alike(office, game, lines):
    [judged] = office.calculate([typed_in({"inv_item": list(lines)}, game)], "es-ES")
    assert as_read(Saved(judged), lines) == lines


_PIECES = [
    *("antorchas", "flechas", "gema", "cuerda", "rope", "espada", "sword", "carcaj", "mochila", "raciones de hierro"),
    *("escudo", "poción", "cota de mallas", "aceite", "3", "20", "1.000", "2,5", "dos", "x", "x2", "+1", "-1", "("),
    *(")", ",", ":", "de", "of", "con", "y", "mo", "mp", "m", "'", "días", "frascos", "cargas", "total", "c/u"),
    *("élfica", "short", "1d6"),
]


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_python_and_the_sheet_agree_on_any_jumble_of_words(game):
    dice, rules = random.Random(game), RULESET.defaults()
    for _ in range(5):
        lines = [
            " ".join([*dice.choices(_PIECES[14:20], k=dice.randint(0, 1)), dice.choice(_PIECES[:14])])
            + "".join(dice.choice(["", " ", " "]) + each for each in dice.choices(_PIECES, k=dice.randint(0, 4)))
            for _ in range(60)
        ]
        # Clothes weigh when they are packed, as Python has them.
        saved = Saved(sheet_of({"inv_item": lines, "inv_place": ["dejado"] * 60}, game))
        read = [Line(rules, stock_of(game), line) for line in lines]
        in_python = [
            None if each.weight is None else pytest.approx(each.count * each.weight, abs=1e-3) for each in read
        ]
        in_sheet = [each and each[0] for each in map(as_read(saved, lines).get, lines)]
        assert dict(zip(lines, in_sheet, strict=True)) == dict(zip(lines, in_python, strict=True))
        assert sum(each is not None for each in in_sheet) > 10


def sheet_with(*rows):
    items, quantities, weights, places = zip(*((*row, None, None, None)[:4] for row in rows), strict=True)
    return open_character(
        typed_in({"inv_item": items, "inv_quantity": quantities, "inv_weight": weights, "inv_place": places})
    )


@pytest.mark.parametrize(
    ("rows", "weight"),
    [
        ([("arco largo",)], 30),
        ([("arco largo",), ("20 flechas",)], 30),
        ([("arco largo",), ("flecha", 30)], 35),
        ([("arco largo",), ("flechas (8)",)], 30),
        ([("arco largo",), ("arco corto",), ("carcaj con 20 flechas",)], 55),
        ([("arco largo",), ("20 flechas", None, None, "dejado")], 30),
        ([("arco largo", None, 25), ("20 flechas",)], 35),
        ([("ballesta ligera",), ("20 flechas",)], 60),
    ],
)
def test_the_missiles_that_a_bow_includes_weigh_once(rows, weight):
    assert sheet_with(*rows).named("out_weight") == weight


def test_clothes_weigh_only_when_packed():
    assert sheet_with(("botas",), ("mochila",), ("capa", None, None, "mochila")).named("out_weight") == 35


def test_a_count_beside_a_quantity_asks_and_a_length_does_not():
    sheet = sheet_with(("3 antorchas", 2), ("cuerda (30 m)", 2), ("gema de 10 mo", 3))
    assert (sheet.named("out_weight"), sheet.named("out_problems"), sheet.named("out_wealth")) == (203, 1, 30)
    assert "Dos cantidades" in sheet.named("row_note")


def test_a_typed_weight_is_that_of_one():
    sheet = sheet_with(("20 flechas", 2, 8), ("3 ídolos de 100 mo", None, 15))
    assert (sheet.named("out_weight"), sheet.named("out_problems"), sheet.named("out_valuables")) == (61, 0, 300)
    assert "Dos cantidades" in sheet.named("row_note")


def test_magic_missiles_get_no_advice_about_armour_class():
    assert sheet_with(("flechas +1",)).named("row_note") == ""


@pytest.mark.parametrize(
    ("item", "quantity", "advice"),
    [
        ("3 antorchas", 2, "keep only one"),
        ("varita (7)", None, "under Quantity"),
        ("espada y escudo", None, "a row of its own"),
    ],
)
def test_recalc_says_what_is_unclear(xlrules, item, quantity, advice):
    path = put("a.xlsx", typed_in({"inv_item": [item], "inv_quantity": [quantity]}))
    [problem] = xlrules("recalc", path, "--json").sheet["problems"]
    assert advice in problem["message"]


def test_a_roster_and_a_haul_are_read_as_the_sheet_reads_them(xlrules):
    gear = "antorchas x3, Pole, 10 ft, carcaj con 20 flechas, 2 gemas (90 mo en total), arco largo"
    xlrules(
        "new", "--roster", put("r.csv", f"Nombre;Fuerza;Equipo;Armas\nAna;10;{gear};martillo +1".encode()), "-o", "p"
    )
    assert (Saved("p/Ana.xlsx")["out_weight"], Saved("p/Ana.xlsx")["out_wealth"]) == (60 + 100 + 15 + 2 + 20 + 50, 90)
    xlrules("loot", "p", "0", "--item", "2 anillos de 100 mo", "--item", "cuerda (30 m)", "--apply")
    assert (Saved("p/Ana.xlsx")["out_weight"], Saved("p/Ana.xlsx")["out_wealth"]) == (247 + 20 + 100, 290)


def test_no_key_is_longer_than_excel_searches():
    tables = [table for table in RULESET.defaults().tables.values() if table.spec.is_catalogue]
    assert max(len(key_of(table, row)) for table in tables for row in table.rows) <= LONGEST_SYNONYMS


@pytest.mark.parametrize("column", ["col_items_weight", "col_items_kind", "col_units_amount", "rule_coin_cn"])
def test_a_spoilt_figure_of_the_tables_is_a_problem_and_no_failure(xlrules, column):
    spoilt = "x" if column.startswith("rule_") else ["x"] * 20
    entries = {"inv_item": ["escudo", "cuerda (2)", "bolsa con 5 mo"]}
    assert xlrules("recalc", put("a.xlsx", typed_in(entries | {column: spoilt})), "--json").sheet["problems"]
