"""The parts of the play tab that both games share, and the help tab."""

from xlrules.layout.form import Form, Workings
from xlrules.layout.plan import Named, Plan
from xlrules.rules.arguments import Number

ABILITIES = {
    "strength": "Fuerza|Strength",
    "intelligence": "Inteligencia|Intelligence",
    "wisdom": "Sabiduría|Wisdom",
    "dexterity": "Destreza|Dexterity",
    "constitution": "Constitución|Constitution",
    "charisma": "Carisma|Charisma",
}
# A blank or unreadable score counts as this, which has no modifier in either game.
AVERAGE_SCORE = "10"
STRENGTH_PROMPT = (
    "Escribe tu Fuerza y rellena el Inventario. Solo se escribe en las casillas con borde."
    "|Type your Strength and fill in the Inventory. Type only in the boxed cells."
)


def play_tab(plan: Plan, workings: Workings, title: str, last_field: tuple[str, str]) -> Form:
    form = Form(plan, plan.page("Personaje|Character", [16.5] * 6), workings)
    form.title(title)
    form.input(1, "pc_name", "Nombre|Name", style="input_name", columns=2)
    fields = [("player", "Jugador|Player"), ("class", "Clase|Class"), ("level", "Nivel|Level"), last_field]
    for column, (name, label) in enumerate(fields, 3):
        form.input(column, f"pc_{name}", label)
    form.skip()
    form.skip(height=24)
    form.page.frozen_rows = form.row - 1
    return form


def abilities(form: Form, modifier: str, score: Number, strength: Number) -> None:
    form.heading("Características|Abilities")
    for column, (name, label) in enumerate(ABILITIES.items(), 1):
        form.input(column, f"pc_{name}", label, strength if name == "strength" else score, AVERAGE_SCORE, "input_large")
        es, en = label.split("|")
        form.workings.step(f"calc_{name}_mod", f"Modificador de {es}|{en} modifier", f"{modifier}(calc_{name})")
    form.skip()
    form.skip(height=26)
    for column, name in enumerate(ABILITIES, 1):
        form.cell(column, f"out_{name}_mod", f"calc_{name}_mod", "result_signed", f"ISNUMBER(read_{name})")
    form.skip()


def notes_and_portrait(form: Form, rows: int) -> None:
    page = form.page
    form.heading("Conjuros y notas|Spells and notes")
    form.page.put(form.row - 1, 5, form.plan.text("Retrato|Portrait"), "heading")
    page.put(form.row, 1, None, "input_notes", 4, rows)
    form.plan.name("pc_notes", Named(page.area(form.row, 1), form.plan.text("Notas|Notes"), is_input=True))
    page.put(form.row, 5, form.plan.text("Pega aquí una imagen|Paste a picture here"), "portrait", 2, rows)
    form.skip(rows)


_HELP = [
    (
        "Empezar|Getting started",
        "Escribe solo en las casillas claras con borde; lo demás se calcula solo. Pon tus características en "
        "Personaje y tus cosas en Inventario. Bajo cada resultado, una línea explica de dónde sale."
        "|Type only in the pale boxed cells; the rest works itself out. Put your abilities on Character and your "
        "things on Inventory. Under each result, a line explains where it comes from.",
    ),
    (
        "Inventario|Inventory",
        "Elige un objeto de la lista o escribe otro con su peso. Mayúsculas, acentos e idioma dan igual. Lo que "
        "va en la montura o está dejado no te pesa. Soltar la mochila o el saco, en Personaje, quita su peso y el "
        "de su contenido. Las monedas se apuntan en Personaje, no en la lista."
        "|Pick an item from the list, or type another with its weight. Case, accents and language do not matter. "
        "What is on the mount or left behind does not weigh on you. Dropping the backpack or sack, on Character, "
        "takes off its weight and its contents. Coins go on Character, not in the list.",
    ),
    (
        "Si algo sale en rojo|If something turns red",
        "La hoja no ha entendido ese dato y no lo ha contado. Escribe solo el número, sin unidad, o elige de la "
        "lista. Para mover algo, cópialo y bórralo: no lo cortes. "
        "Si insertas una fila, copia encima una fila entera vacía para que tenga fórmulas. Si escribes "
        "sobre un resultado, pulsa Ctrl+Z, o pide al DJ que repare la hoja: no se pierde nada."
        "|The sheet did not understand that entry and has not counted it. Type just the number, with no unit, or "
        "pick from the list. To move something, copy it and clear it: do not cut. "
        "If you insert a row, copy a whole empty row onto it so that it has formulas. If you "
        "type over a result, press Ctrl+Z, or ask the GM to repair the sheet: nothing is lost.",
    ),
    (
        "Reglas|Rules",
        "La pestaña Reglas es del DJ: tablas, ajustes y la fuente de cada cifra. Puedes añadir tus objetos en las "
        "filas libres del catálogo, y pestañas propias donde quieras. Guarda siempre en el mismo formato."
        "|The Rules tab is the GM's: tables, settings and the source of each figure. You may add your own items in "
        "the catalogue's spare rows, and tabs of your own anywhere. Always save in the same format.",
    ),
]
_OWN_FORMULAS = {
    "portable": 'Esta hoja no necesita nada instalado. Para escribir =SPEED(660;18) o =SWIMPENALTY("cuero") en '
    "fórmulas tuyas, pide al DJ la edición lambda (xlrules new --edition lambda), o instala el complemento en "
    "Excel para Windows (xlrules addin install)."
    '|This sheet needs nothing installed. To write =SPEED(660,18) or =SWIMPENALTY("leather") in formulas of your '
    "own, ask the GM for the lambda edition (xlrules new --edition lambda), or install the add-in in Excel for "
    "Windows (xlrules addin install).",
    "lambda": 'Escribe =SPEED(660;18) o =SWIMPENALTY("cuero") en cualquier casilla. Esta edición necesita Excel 365 '
    "o 2024; en otros programas, pide al DJ la edición portable."
    '|Type =SPEED(660,18) or =SWIMPENALTY("leather") in any cell. This edition needs Excel 365 or 2024; in other '
    "programs, ask the GM for the portable edition.",
    "xlwings": 'Escribe =SPEED(660;18) o =SWIMPENALTY("cuero") en cualquier casilla. Esta edición necesita Excel '
    "para Windows, las macros habilitadas y xlrules instalado (xlrules addin install)."
    '|Type =SPEED(660,18) or =SWIMPENALTY("leather") in any cell. This edition needs Excel for Windows, macros '
    "enabled, and xlrules installed (xlrules addin install).",
}


def help_tab(plan: Plan, workings: Workings, topics: list[tuple[str, str]]) -> None:
    form = Form(plan, plan.page("Ayuda|Help", [98]), workings, width=1)
    form.title("Ayuda|Help")
    for heading, text in [
        *_HELP[:2],
        *topics,
        *_HELP[2:],
        ("Fórmulas propias|Your own formulas", _OWN_FORMULAS[plan.edition]),
    ]:
        form.heading(heading)
        form.label(1, text, "paragraph")
        form.skip(height=15 * (len(plan.text(text)) // 98 + 1) + 6)
