"""The workings tab: what was understood of each input, the intermediate results, and the problem count."""

from dataclasses import replace

from xlrules.formula.terms import quote
from xlrules.layout.form import BAD, Form, Workings
from xlrules.layout.plan import Named


def status(form: Form, name: str, prompt: str = '""') -> None:
    """The line that flags problems beside the results, or else shows `prompt`."""
    warning = form.plan.say(
        "¡Ojo! Datos sin contar: {out_problems}. Empieza por: {calc_first_problem}."
        "|Careful! Entries not counted: {out_problems}. Start with: {calc_first_problem}."
    )
    form.page.highlights.append((form.page.area(form.row, 1, columns=form.width), "out_problems>0", "bad"))
    form.reason(name, f"IF(out_problems>0,{warning},{prompt})", "status")


def lay_out(workings: Workings) -> None:
    plan = workings.plan
    form = Form(plan, plan.page("Cálculos|Workings", [46, 22, 22]), workings, width=3)
    form.title("Cálculos: no hace falta tocar nada aquí|Workings: nothing here needs changing")
    form.headers("Dato|Input", "Leído (! = ilegible)|Read (! = unreadable)", "Se usa|Used")
    form.page.frozen_rows = 2
    first = form.row
    for stem, label, reader, fallback in workings.inputs:
        form.label(1, label, "cell_text")
        form.result(2, f"read_{stem}", label, reader, "cell", above=False)
        used = f'IF(OR(read_{stem}="",read_{stem}={BAD}),{fallback},read_{stem})'
        form.result(3, f"calc_{stem}", label, used, "cell", above=False)
        form.skip()
    for column, name in enumerate(("inputs_label", "inputs_read"), 1):
        plan.name(name, Named(form.page.area(first, column, form.row - first)))
    _count_problems(workings)
    form.headers("Paso|Step", "Resultado|Result")
    for name, step in workings.steps:
        form.label(1, step.label, "cell_text")
        form.page.put(form.row, 2, None, "cell")
        plan.name(name, replace(step, area=form.page.area(form.row, 2)))
        form.skip()


def _count_problems(workings: Workings) -> None:
    plan = workings.plan
    places = dict.fromkeys(place for _, place in workings.problems)
    counts, first = [f"COUNTIF(inputs_read,{BAD})"], '""'
    for number, place in enumerate(places, 1):
        name = f"calc_problems_{number}"
        total = "+".join(count for count, where in workings.problems if where == place)
        workings.step(name, f"Problemas en {place}|Problems on {place}", total)
        counts.append(name)
        first = f"IF({name}>0,{quote(plan.text('pestaña |tab ') + place)},{first})"
    workings.step("out_problems", "Problemas en total|Problems in all", "+".join(counts))
    located = f"IFERROR(INDEX(inputs_label,MATCH({BAD},inputs_read,0)),{first})"
    workings.step("calc_first_problem", "Primer problema|First problem", located)
