"""The parts of the first tab that every game shares."""

from xlrules.layout.form import Fixed, Form, Input, Result, Workings
from xlrules.layout.format import Named
from xlrules.layout.plan import Plan
from xlrules.layout.workings_tab import status
from xlrules.locale import tr, verbatim
from xlrules.rules.arguments import Number

ABILITIES = {
    "strength": tr("Strength"),
    "intelligence": tr("Intelligence"),
    "wisdom": tr("Wisdom"),
    "dexterity": tr("Dexterity"),
    "constitution": tr("Constitution"),
    "charisma": tr("Charisma"),
}
# A blank or unreadable score counts as this, which has no modifier.
AVERAGE_SCORE = 10


def start(plan: Plan, workings: Workings, title: str, last_field: Input) -> Form:
    form = Form(plan, plan.page(tr("Character"), [16.5] * 6), workings)
    form.title(verbatim(title))
    form.fields(
        Input("pc_name", tr("Name"), style="input_name", columns=2),
        Input("pc_player", tr("Player")),
        Input("pc_class", tr("Class")),
        Input("pc_level", tr("Level")),
        last_field,
        height=24,
    )
    form.freeze()
    return form


def abilities(form: Form, modifier: str, score: Number, strength: Number) -> None:
    """`modifier` is the function that gives a score's."""
    form.heading(tr("Abilities"))
    kinds = dict.fromkeys(ABILITIES, score) | {"strength": strength}
    boxes = (Input(f"pc_{id}", label, kinds[id], str(AVERAGE_SCORE), "input_large") for id, label in ABILITIES.items())
    form.fields(*boxes, height=26)
    form.row(*(Result(f"out_{id}_mod", f"calc_{id}_mod", "result_signed", f"ISNUMBER(read_{id})") for id in ABILITIES))
    for id, label in ABILITIES.items():
        form.workings.step(f"calc_{id}_mod", tr("{ability} modifier", ability=label), f"{modifier}(calc_{id})")


def in_play(form: Form) -> None:
    """The heading over the tiles, and the line that says how to begin or what is wrong."""
    prompt = form.plan.say(tr("Type your Strength and fill in the Inventory. Type only in the boxed cells."))
    form.heading(tr("In play"))
    status(form, "show_status", f'IF(read_strength="",{prompt},"")')


def notes_and_portrait(form: Form, rows: int) -> None:
    plan, page, rule = form.plan, form.page, Fixed(None, "heading")
    form.row(Fixed(tr("Spells and notes"), "heading"), *[rule] * 3, Fixed(tr("Portrait"), "heading"), rule, height=21)
    page.put(form.next_row, 1, None, "input_notes", 4, rows)
    page.put(form.next_row, 5, plan.text(tr("Paste a picture here")), "portrait", 2, rows)
    plan.name("pc_notes", Named(page.area(form.next_row, 1), plan.text(tr("Notes")), is_input=True))
    form.next_row += rows
