"""Sombra's objects tab: a door, the weapon that strikes it, the odds, and a log of real blows."""

from xlrules.formula.readers import find_row
from xlrules.formula.terms import quote
from xlrules.games.sombra import objects
from xlrules.games.sombra.armour import SIGNED
from xlrules.games.sombra.words import State
from xlrules.layout.form import WHOLE, YES_NO, Form, Rows, Workings
from xlrules.layout.plan import Plan
from xlrules.layout.workings import status
from xlrules.rules.arguments import Name, Number

BLOWS = 12

_COUNT = Number(least=1)
_DASH = '"–"'
_READY = "calc_ready"
_IRON = f'IFERROR(INDEX(col_materials_name,{find_row("materials", quote("hierro"))}),"")'
_PROMPT = "Elige el material del objeto y un arma.|Pick the object's material and a weapon."
_PARTS = {"object": "Objeto|Object", "weapon": "Arma|Weapon"}
_FIGURES = {
    "hardness": ("Dureza", "OBJECTHARDNESS"),
    "rd": ("RD", "OBJECTRD"),
    "hp": ("PR", "OBJECTHP"),
    "fort": ("Fortaleza|Fortitude", "OBJECTFORT"),
    "threshold": ("Umbral|Threshold", "OBJECTTHRESHOLD"),
}


def _weapon_loss(damage: str) -> str:
    return (
        f"WEAPONDAMAGE({damage},calc_object_material,calc_object_cm,calc_weapon_material,calc_weapon_cm,"
        "calc_weapon_masterwork,calc_weapon_magic_rd,calc_weapon_indestructible)"
    )


def _inputs(form: Form) -> None:
    form.heading("El objeto|The object")
    form.input(1, "object_name", "Qué es|What it is", columns=2)
    form.input(3, "object_material", "Material del objeto|Object's material", objects.MATERIAL, '""', columns=2)
    form.input(
        5, "object_cm", "Grosor del objeto (cm)|Object's thickness (cm)", objects.THICKNESS, "rule_base_cm", columns=2
    )
    form.skip(2)
    form.heading("El arma|The weapon")
    form.input(1, "weapon_name", "Arma|Weapon", Name("gear", blank=None), '""', columns=2)
    form.input(3, "weapon_material", "Material del arma|Weapon's material", objects.MATERIAL, _IRON, columns=2)
    form.input(
        5, "weapon_cm", "Grosor del arma (cm)|Weapon's thickness (cm)", objects.THICKNESS, "rule_base_cm", columns=2
    )
    form.input(7, "weapon_masterwork", "¿Gran calidad?|Masterwork?", YES_NO, "FALSE")
    form.input(8, "weapon_magic_rd", "RD mágica|Magic RD", WHOLE)
    form.input(9, "weapon_indestructible", "¿Irrompible?|Unbreakable?", YES_NO, "FALSE")
    form.skip(2)
    row = "MATCH(calc_weapon_name,col_gear_name,0)"
    listed = {c: f'IF(calc_weapon_name="",0,N(INDEX(col_gear_{c},{row})))' for c in ("dice", "sides", "critical")}
    form.input(1, "weapon_dice", "Dados|Dice", _COUNT, listed["dice"])
    form.input(2, "weapon_sides", "Caras|Sides", _COUNT, listed["sides"])
    form.input(3, "weapon_bonus", "Bono al daño|Damage bonus", SIGNED)
    form.input(4, "weapon_critical", "Crítico ×|Critical ×", objects.MULTIPLIER, f"MAX(2,{listed['critical']})")
    form.skip()
    form.label(
        5,
        "En blanco: dados y crítico del arma elegida, hierro, y el grosor de la tabla."
        "|Left blank: the chosen weapon's dice and critical, iron, and the table's thickness.",
        "reason",
    )
    form.skip()
    ready = 'AND(calc_object_material<>"",calc_weapon_material<>"",calc_weapon_dice*calc_weapon_sides>0)'
    form.workings.step(_READY, "¿Objeto y arma completos?|Object and weapon complete?", ready)
    most = "MAX(0,calc_weapon_dice*calc_weapon_sides+calc_weapon_bonus)"
    form.workings.step("calc_max_damage", "Daño máximo del arma|The weapon's maximum damage", most)


def _figures(form: Form) -> None:
    form.heading("Resistencia|Toughness")
    form.headers(
        "",
        *(label for label, _ in _FIGURES.values()),
        "Pierde por golpe|Loses per blow",
        "CD|DC",
        "Golpes a 0 PR|Blows to 0 PR",
    )
    form.page.heights[form.row - 1] = 28
    for part, label in _PARTS.items():
        form.label(1, label, "row_label")
        material = f"calc_{part}_material"
        for column, (figure, (_, function)) in enumerate(_FIGURES.items(), 2):
            call = f"{function}({material})" if figure == "rd" else f"{function}({material},calc_{part}_cm)"
            form.cell(
                column,
                f"out_{part}_{figure}",
                call,
                "result_signed" if figure == "fort" else "result",
                f'{material}<>""',
                _DASH,
            )
        loss = f"OBJECTDAMAGE(out_critical,{material})" if part == "object" else _weapon_loss("out_critical")
        form.cell(7, f"out_{part}_loss", loss, "result", _READY, _DASH)
        form.cell(8, f"out_{part}_dc", f"LOSSDC(out_{part}_loss,out_{part}_threshold)", "result_dash", _READY, _DASH)
        blows = f"IF(out_{part}_loss>0,ROUNDUP(out_{part}_hp/out_{part}_loss,0),{form.plan.say('nunca|never')})"
        form.cell(9, f"out_{part}_blows", blows, "result", _READY, _DASH)
        form.skip()


def _odds(form: Form) -> None:
    plan = form.plan
    form.heading("El primer golpe|The first blow")
    form.result(
        1, "out_critical", "Daño|Damage", "CRITDAMAGE(calc_max_damage,calc_weapon_critical)", "tile", _READY, _DASH
    )
    form.result(2, "show_blows", "Golpes|Blows", "out_object_blows", "tile")
    margins = {State.INTACT: "0", State.DAMAGED: "rule_damaged_margin", State.DISABLED: "rule_disabled_margin"}
    better = "0"
    for column, state in enumerate(State, 4):
        name, at_most = state.name.lower(), "1"
        if state in margins:
            at_most = f"calc_at_most_{name}"
            chance = f"SURVIVALCHANCE(out_object_loss,out_object_hp,out_object_dc,out_object_fort,{margins[state]})"
            form.workings.step(
                at_most, f"Prob. de {state.text('es')} o mejor|Chance of {state.text('en')} or better", chance, _READY
            )
        label = state.text(plan.lang).capitalize()
        form.result(
            column, f"out_chance_{name}", label, f"MAX(0,ROUND({at_most}-{better},2))", "tile_percent", _READY, _DASH
        )
        better = at_most
    form.skip()
    form.skip(height=36)
    reason = plan.say(
        "Contra un objeto inmóvil el golpe es crítico: {calc_max_damage} × "
        "{calc_weapon_critical} / 2 = {out_critical}, menos "
        "RD {out_object_rd} = {out_object_loss} de sus {out_object_hp} PR. El arma pierde {out_weapon_loss}."
        "|On a still object the blow is critical: {calc_max_damage} × "
        "{calc_weapon_critical} / 2 = {out_critical}, less "
        "RD {out_object_rd} = {out_object_loss} of its {out_object_hp} PR. The weapon loses {out_weapon_loss}."
    )
    form.reason("out_object_reason", f"IF({_READY},{reason},{plan.say(_PROMPT)})")


def _follow(form: Form, rows: Rows, part: str, column: int, loss: str) -> None:
    """The columns that follow one side's PR and state down the log."""
    plan, struck = form.plan, "ISNUMBER([blow_dealt])"
    states = "{" + ",".join(plan.word(state) for state in State) + "}"
    so_far = 'blow_order,"<"&[blow_order]'
    rows.helper(f"blow_{part}_loss", loss, struck)
    rows.helper(f"blow_{part}_before", f"MAX(0,out_{part}_hp-SUMIFS(blow_{part}_loss,{so_far}))", struck)
    figures = f"[blow_{part}_loss],[blow_{part}_before],[blow_{part}_dc]"
    rows.formula(column, f"blow_{part}_dc", f"LOSSDC([blow_{part}_loss],out_{part}_threshold)", "cell_dash", struck)
    rows.input(column + 1, f"blow_{part}_check", SIGNED)
    rows.formula(column + 2, f"blow_{part}_hp", f"MAX(0,[blow_{part}_before]-[blow_{part}_loss])", "cell", struck)
    total = f'IF(ISNUMBER([read_blow_{part}_check]),[read_blow_{part}_check],"")'
    rows.helper(f"blow_{part}_total", total)
    # 0 for a row without a blow, and -1 while its check has not been rolled.
    rank = f"IF({struck},IFERROR(MATCH(LOSSSTATE({figures},[blow_{part}_total]),{states},0),-1),0)"
    rows.helper(f"blow_{part}_rank", rank)
    worst = f"INDEX({states},MAX(1,SUMPRODUCT(MAX((blow_order<=[blow_order])*blow_{part}_rank))))"
    waiting = plan.say("¡tira la prueba!|roll the check!")
    rows.formula(column + 3, f"blow_{part}_state", f"IF([blow_{part}_rank]<0,{waiting},{worst})", "result", struck)
    es, en = _PARTS[part].split("|")
    left = f"MAX(0,out_{part}_hp-SUM(blow_{part}_loss))"
    form.workings.step(f"out_{part}_hp_left", f"{es}: PR que quedan|{en}: PR left", left, _READY)
    final = (
        f"IF(AND(MIN(blow_{part}_rank)<0,MAX(blow_{part}_rank)<4),{waiting},INDEX({states},MAX(1,blow_{part}_rank)))"
    )
    form.workings.step(f"out_{part}_state", f"{es}: estado final|{en}: final state", final, _READY)


def _log(form: Form) -> None:
    form.heading("Golpes|Blows")
    hint = form.plan.say(
        "Escribe el daño de cada golpe (el crítico, o el que salga) y, si hay CD, el total de la prueba de Fortaleza."
        "|Type each blow's damage (the critical, or what was rolled) and, where there is a DC, the check's total."
    )
    broken = form.plan.say(
        "El arma ya no sirve: los golpes posteriores solo valen si se dan con otra."
        "|The weapon is useless by now: the later blows count only if struck with another."
    )
    last = "SUMPRODUCT(MAX((blow_weapon_rank<>0)*blow_order))"
    too_late = f'COUNTIFS(blow_weapon_rank,">2",blow_order,"<"&{last})>0'
    form.workings.step("calc_struck_broken", "¿Golpes con el arma rota?|Blows with a broken weapon?", too_late)
    form.page.highlights.append((form.page.area(form.row, 1, columns=form.width), "calc_struck_broken", "bad"))
    form.reason("show_log_status", f"IF(calc_struck_broken,{broken},{hint})")
    form.page.heights[form.row] = 28
    form.headers(
        "Daño|Damage", "CD del objeto|Object's DC", "Prueba del objeto|Object's check", "PR del objeto|Object's PR",
        "Estado del objeto|Object's state", "CD del arma|Weapon's DC", "Prueba del arma|Weapon's check",
        "PR del arma|Weapon's PR", "Estado del arma|Weapon's state",
    )  # fmt: skip
    rows = Rows(form, "blows", BLOWS)
    rows.input(1, "blow_damage", WHOLE)
    rows.helper("blow_order", "ROW()")
    # A check with no damage typed stands for the critical.
    rolled = 'AND([read_blow_damage]="",COUNT([read_blow_object_check],[read_blow_weapon_check])>0)'
    rows.helper("blow_dealt", f"IF({rolled},out_critical,[read_blow_damage])", _READY)
    _follow(form, rows, "object", 2, "OBJECTDAMAGE([blow_dealt],calc_object_material)")
    _follow(form, rows, "weapon", 6, _weapon_loss("[blow_dealt]"))
    rows.watch_lost_formulas(["blow_damage", "blow_object_check", "blow_weapon_check"], "blow_order")
    form.skip(BLOWS)


def lay_out(plan: Plan, workings: Workings) -> None:
    form = Form(plan, plan.page("Objetos|Objects", [12.5] * 4 + [14.5] + [12.5] * 3 + [14.5]), workings, width=9)
    form.page.frozen_rows = 2
    form.title("Romper objetos|Breaking objects")
    status(form, "show_objects_status", f'IF({_READY},"",{plan.say(_PROMPT)})')
    _inputs(form)
    _figures(form)
    _odds(form)
    _log(form)
