"""The Sombra character sheet."""

from xlrules.formula.terms import quote
from xlrules.games.sombra import armour
from xlrules.games.sombra.words import ArmourClass, Load, Sleep, Water
from xlrules.layout import common, inventory, objects
from xlrules.layout.form import WHOLE, YES_NO, Form, Rows, Workings
from xlrules.layout.plan import Plan
from xlrules.layout.workings import status
from xlrules.rules.arguments import Number
from xlrules.rules.words import Coin, Place

_CARRIED = ",".join(f"[read_inv_place]={quote(text)}" for text in ("", *Place.CARRIED.translations))
_LISTED_NOT_WORN = f"AND([row_found]<0,[row_found]<>-calc_armour_row,[row_found]<>-calc_shield_row,OR({_CARRIED}))"
STOCK = inventory.Stock(
    "kg",
    Number(whole=False, units=armour.KG_UNITS),
    "gear",
    "rule_coin_kg",
    (Coin.PLATINUM, Coin.GOLD, Coin.SILVER, Coin.COPPER),
    second_table="armour",
    hints=((_LISTED_NOT_WORN, "Si la vistes, elígela en Personaje|If worn, pick it on Character"),),
)
HELP = [
    (
        "Armadura|Armour",
        "La armadura y el escudo que elijas en Personaje ya pesan; si también los apuntas en el Inventario como "
        "llevados encima, cuentan una sola vez. En vez del nombre puedes escribir su penalización. En cada "
        "habilidad pon tu puntuación completa: la hoja solo le resta la penalización."
        "|The armour and shield that you pick on Character already weigh; if you also list them as carried in the "
        "Inventory, they count once. You may type the penalty instead of the name. For each skill give your full "
        "score: the sheet only takes the penalty off it.",
    )
]

_WORN = "calc_armour,calc_strength,calc_shield,calc_proficient"
_SKILL_ROWS = 8
_DASH = '"–"'


def _piece_steps(plan: Plan, workings: Workings, piece: str, es: str, en: str) -> None:
    """A piece that is also listed as carried takes its weight from the list, so that it counts once."""
    row, named = f"calc_{piece}_row", f'AND(ISTEXT(calc_{piece}),calc_{piece}<>"")'
    workings.step(
        row, f"{es}: fila de la tabla|{en}: row of the table", f"MATCH(calc_{piece},col_armour_name,0)", named, "0"
    )
    workings.step(f"calc_{piece}_penalty", f"{es}: penalización|{en}: penalty", f"PIECEPENALTY(calc_{piece})")
    carried = f'(row_found=-{row})*((read_inv_place="")+(read_inv_place={plan.word(Place.CARRIED)}))'
    count = f'SUMPRODUCT({carried},read_inv_quantity)+SUMPRODUCT({carried}*(read_inv_quantity=""))'
    workings.step(f"calc_{piece}_listed", f"{es}: unidades en la lista|{en}: units in the list", count, f"{row}>0", "0")
    weight = (
        f"IF(calc_{piece}_listed>0,SUMPRODUCT({carried},"
        f"row_total)/calc_{piece}_listed,N(INDEX(col_armour_weight,{row})))"
    )
    workings.step(f"calc_{piece}_kg", f"{es}: peso|{en}: weight", weight, f"{row}>0", "0")
    is_shield = "+".join(f"(INDEX(col_armour_kind,{row})={quote(text)})" for text in ArmourClass.SHIELD.spellings)
    misplaced = f"IF({row}>0,IF({is_shield}{'>' if piece == 'armour' else '='}0,1,0),0)"
    workings.step(f"calc_{piece}_misplaced", f"{es}: en la casilla equivocada|{en}: in the wrong box", misplaced)
    plan.flags[f"pc_{piece}"] = (f"calc_{piece}_misplaced", f"this is no {piece}: move it to its own box")


def _steps(plan: Plan, workings: Workings) -> None:
    step, none, light = workings.step, plan.word(Load.NONE), plan.word(Load.LIGHT)
    _piece_steps(plan, workings, "armour", "Armadura", "Armour")
    _piece_steps(plan, workings, "shield", "Escudo", "Shield")
    workings.problems.append(("calc_armour_misplaced+calc_shield_misplaced", plan.pages[0].title))
    step(
        "calc_worn_kg",
        "Peso de armadura y escudo|Weight of armour and shield",
        "ROUND(calc_armour_kg+calc_shield_kg,3)",
    )
    step("calc_gear_kg", "Peso de lo demás|Weight of the rest", "MAX(0,ROUND(out_weight-calc_worn_kg,3))")
    step(
        "calc_worn_grade",
        "Carga solo con la armadura|Load of the armour alone",
        "LOADGRADE(calc_worn_kg,calc_strength)",
    )
    step("calc_gear_grade", "Carga sin la armadura|Load without the armour", "LOADGRADE(calc_gear_kg,calc_strength)")
    step(
        "calc_worn_swim",
        "Al nadar solo con la armadura|Swimming in the armour alone",
        f"IF(calc_worn_grade={light},{none},calc_worn_grade)",
    )
    step("out_swim_load", "Carga al nadar|Load when swimming", "IF(calc_gear_kg=0,calc_worn_swim,out_load_grade)")
    step("calc_can_move", "¿Puede moverse?|Can move?", f"out_load_grade<>{plan.word(Load.OVERLOADED)}")
    step("calc_armour_skills", "Armadura: a habilidades|Armour: to skills", f"SKILLPENALTY({_WORN})")
    step("calc_load_skills", "Carga: a habilidades|Load: to skills", "LOADPENALTY(out_load_grade)", "calc_can_move")
    step(
        "out_combat_penalty", "Armadura: a Ataque y Reflejos|Armour: to Attack and Reflexes", f"COMBATPENALTY({_WORN})"
    )
    step(
        "calc_armour_swim",
        "Armadura: al nadar|Armour: swimming",
        "SKILLPENALTY(calc_armour,calc_strength,calc_shield,FALSE)",
    )
    step("calc_load_swim", "Carga: al nadar|Load: swimming", "LOADPENALTY(out_swim_load,TRUE)", "calc_can_move")


def _equipment(form: Form) -> None:
    form.heading("Armadura y carga|Armour and load")
    form.input(1, "pc_armour", "Armadura|Armour", armour.ARMOUR, '""', columns=2)
    form.input(3, "pc_shield", "Escudo|Shield", armour.SHIELD, '""', columns=2)
    for column, piece in ((1, "armour"), (3, "shield")):
        form.page.highlights.append((form.page.area(form.row + 1, column), f"calc_{piece}_misplaced>0", "bad"))
    form.input(5, "pc_proficient", "Competente (vacío: sí)|Proficient (blank: yes)", YES_NO, "TRUE")
    form.input(6, "pc_aguante", "¿Dote Aguante?|Aguante feat?", YES_NO, "FALSE")
    form.skip(2)
    unlisted = "+".join(f"IF(calc_{piece}_listed>0,0,calc_{piece}_kg)" for piece in ("armour", "shield"))
    form.result(
        1,
        "out_weight",
        "Peso (kg)|Weight (kg)",
        f"ROUND({inventory.weigh(form.plan, form.workings, STOCK)}+{unlisted},3)",
    )
    form.result(2, "out_load_grade", "Carga|Load", "LOADGRADE(out_weight,calc_strength)")
    for column, grade in enumerate((Load.LIGHT, Load.MEDIUM, Load.HEAVY), 3):
        label = f"{grade.text('es').capitalize()} hasta|{grade.text('en').capitalize()} up to"
        limit = f"INDEX(col_carrying_{grade.name.lower()},MATCH(calc_strength,col_carrying_score,0))"
        form.result(column, f"show_{grade.name.lower()}_limit", label, limit)
    form.result(
        6, "show_armour_penalty", "Penal. de armadura|Armour penalty", "calc_armour_penalty+calc_shield_penalty"
    )
    form.skip(2)


def _tiles(form: Form) -> None:
    plan = form.plan
    form.heading("En juego|In play")
    status(form, "show_status", f'IF(read_strength="",{plan.say(common.STRENGTH_PROMPT)},"")')
    tiles = {
        "attack": ("Ataque|Attack", "calc_dexterity_mod+out_combat_penalty"),
        "reflexes": ("Reflejos|Reflexes", "calc_dexterity_mod+out_combat_penalty"),
        "fortitude": ("Fortaleza|Fortitude", "calc_constitution_mod"),
        "will": ("Voluntad|Will", "calc_wisdom_mod"),
    }
    for column, (name, (label, added)) in enumerate(tiles.items(), 1):
        form.result(column, f"out_{name}", label, f"calc_base_{name}+{added}", "tile_signed")
    skills = "TOGETHER(calc_armour_skills,calc_load_skills)"
    form.result(
        5, "out_skill_penalty", "Penal. habilidades|Skill penalty", skills, "tile_signed", "calc_can_move", _DASH
    )
    swim = "SWIMPENALTY(calc_armour,out_swim_load,calc_strength,calc_shield)"
    form.result(6, "out_swim_penalty", "Penal. al nadar|Swim penalty", swim, "tile_signed", "calc_can_move", _DASH)
    form.skip()
    form.skip(height=40)
    for column, (name, (label, _)) in enumerate(tiles.items(), 1):
        es, en = label.split("|")
        form.input(column, f"pc_base_{name}", f"{es} base|Base {en}", armour.SIGNED)
    form.input(5, "pc_hp", "Resistencia (PR)|Hit points (PR)")
    form.input(6, "pc_hp_max", "PR máximos|Maximum PR")
    form.skip(2)
    _reasons(form)


def _reasons(form: Form) -> None:
    say = form.plan.say
    form.reason(
        "out_combat_reason",
        say(
            "Ataque y Reflejos: base, Destreza {calc_dexterity_mod:+} y armadura "
            "{out_combat_penalty}, ya contada tu Fuerza "
            "({calc_strength_mod:+}). Fortaleza suma Constitución; Voluntad, Sabiduría."
            "|Attack and Reflexes: base, Dexterity {calc_dexterity_mod:+} and "
            "armour {out_combat_penalty}, after your Strength "
            "({calc_strength_mod:+}). Fortitude adds Constitution; Will, Wisdom."
        ),
    )
    stuck = say(
        "Carga excesiva: {out_weight:d} kg es más de lo que puedes mover. Suelta peso."
        "|Overloaded: {out_weight:d} kg is more than you can move. Drop some weight."
    )
    skills = say(
        "Habilidades: {calc_armour_skills} por armadura y {calc_load_skills} por llevar {out_weight:d} kg dan "
        "{out_skill_penalty}. La Fuerza no lo compensa."
        "|Skills: {calc_armour_skills} for armour and {calc_load_skills} for carrying {out_weight:d} kg give "
        "{out_skill_penalty}. Strength does not offset it."
    )
    form.reason("out_skill_reason", f"IF(calc_can_move,{skills},{stuck})")
    swim = say(
        "Nadar: {calc_armour_swim} por armadura y {calc_load_swim} por carga dan {out_swim_penalty}. En el agua la "
        "armadura cuenta doble, y la carga un grado más."
        "|Swimming: {calc_armour_swim} for armour and {calc_load_swim} for load give {out_swim_penalty}. In water "
        "armour counts double, and a load one grade worse."
    )
    form.reason(
        "out_swim_reason",
        f"IF(calc_can_move,{swim},{say('Con esa carga no puedes nadar.|You cannot swim with that load.')})",
    )


def _skills(form: Form) -> None:
    form.heading("Habilidades|Skills")
    form.headers(
        "Habilidad|Skill",
        "Puntuación|Score",
        "¿De Destreza?|Dexterity skill?",
        "Penalización|Penalty",
        "Total",
        "Notas|Notes",
    )
    form.label(1, "Atletismo|Athletics", "row_label")
    form.input(2, "pc_athletics", "Atletismo|Athletics", armour.SIGNED, above=False)
    form.label(3, "siempre penaliza|always penalised", "cell")
    form.cell(4, "show_athletics_penalty", "out_skill_penalty", "cell")
    form.cell(5, "out_athletics", "calc_athletics+out_skill_penalty", "result_signed", "calc_can_move", _DASH)
    form.page.put(form.row, 6, None, "input_text")
    form.skip()
    rows = Rows(form, "skills", _SKILL_ROWS)
    rows.input(1, "skill_name", style="input_text")
    rows.input(2, "skill_score", armour.SIGNED)
    rows.input(3, "skill_dexterity", YES_NO)
    rows.input(6, "skill_notes", style="input_text")
    used = "ISNUMBER([read_skill_score])"
    athletics = "+".join(f"([skill_name]={quote(name)})" for name in ("Atletismo", "Athletics", "Nadar", "Swim"))
    rows.formula(
        4, "skill_penalty", f"IF(([read_skill_dexterity]=TRUE)+IFERROR({athletics},0)>0,out_skill_penalty,0)", when=used
    )
    total = f"IF(ISNUMBER([skill_penalty]),[read_skill_score]+[skill_penalty],{_DASH})"
    rows.formula(5, "skill_total", total, "result_signed", used)
    rows.watch_lost_formulas(["skill_score"], "read_skill_score")
    form.skip(_SKILL_ROWS)


def _river(form: Form) -> None:
    plan = form.plan
    form.heading("Cruzar un río|Crossing a river")
    form.headers("", "Penalización|Penalty", "Nadar|Swim total")
    form.skip(-1)
    for column, water in enumerate(Water, 4):
        dc = f"calc_dc_{water.name.lower()}"
        label = f"CD en aguas {water.text('es')}|DC in {water.text('en')} water"
        form.workings.step(dc, label, f"INDEX(col_water_dc,MATCH({plan.word(water)},col_water_water,0))")
        header = f"{water.text('es').capitalize()} CD {{{dc}:d}}|{water.text('en').capitalize()} DC {{{dc}:d}}"
        form.cell(column, f"show_{water.name.lower()}_header", plan.say(header), "header")
    form.skip()
    ways = {
        "equipped": ("Tal como vas|As equipped", True, "out_swim_load"),
        "unloaded": ("Sin la carga|Without the load", True, "calc_worn_swim"),
        "unarmoured": ("Sin armadura|Without armour", False, "calc_gear_grade"),
        "stripped": ("Sin nada|With neither", False, plan.word(Load.NONE)),
    }
    for way, (label, armoured, load) in ways.items():
        able = f"{load}<>{plan.word(Load.OVERLOADED)}" if way != "stripped" else ""
        penalty = (
            f"SWIMPENALTY(calc_armour,{load},calc_strength,calc_shield)" if armoured else f'SWIMPENALTY("",{load})'
        )
        form.label(1, label, "row_label")
        form.cell(2, f"out_penalty_{way}", penalty, "cell", able, _DASH)
        form.cell(3, f"out_swim_{way}", f"calc_athletics+out_penalty_{way}", "result_signed", able, _DASH)
        for column, water in enumerate(Water, 4):
            chance = f"CHECKCHANCE(out_swim_{way},calc_dc_{water.name.lower()})"
            form.cell(column, f"out_chance_{way}_{water.name.lower()}", chance, "result_percent", able, "0")
        form.skip()


def _sleep(form: Form) -> None:
    plan, slept = form.plan, "calc_armour,calc_nights,calc_aguante"
    named, check = "ISTEXT(calc_armour)", f"out_sleep_result={plan.word(Sleep.CHECK)}"
    form.heading("Dormir con armadura|Sleeping in armour")
    form.input(1, "pc_nights", "Noches seguidas|Nights in a row", WHOLE)
    form.result(2, "out_sleep_result", "Esta noche|Tonight", f"SLEEPRESULT({slept})", when=named, otherwise=_DASH)
    form.result(3, "out_sleep_dc", "CD de Fortaleza|Fortitude DC", f"SLEEPDC({slept})", "result_dash", named, "0")
    chance = f"IF({check},CHECKCHANCE(out_fortitude,out_sleep_dc),IF(out_sleep_result={plan.word(Sleep.RESTED)},1,0))"
    form.result(4, "out_sleep_chance", "Prob. de descansar|Chance of rest", chance, "result_percent", named, _DASH)
    form.skip(2)
    night = plan.say("Noche {calc_nights} con {calc_armour}: |Night {calc_nights} in {calc_armour}: ")
    roll = plan.say(
        "tira Fortaleza ({out_fortitude:+}) contra CD {out_sleep_dc}; si fallas, despiertas Fatigado."
        "|roll Fortitude ({out_fortitude:+}) against DC {out_sleep_dc}; fail and you wake fatigued."
    )
    rested = plan.say("duermes sin prueba.|you sleep without a check.")
    tired = plan.say("sin Aguante, despiertas Fatigado.|without Aguante, you wake fatigued.")
    outcome = f"IF({check},{roll},IF(out_sleep_result={plan.word(Sleep.RESTED)},{rested},{tired}))"
    prompt = plan.say(
        "Apunta las noches seguidas que duermes con armadura, contando esta."
        "|Count the nights in a row that you sleep in armour, this one included."
    )
    unnamed = plan.say(
        "Elige la armadura por su nombre para saber cómo duermes.|Pick the armour by name to see how you sleep."
    )
    form.reason(
        "out_sleep_reason", f'IF({named},IF(OR(calc_armour="",calc_nights=0),{prompt},{night}&{outcome}),{unnamed})'
    )


def lay_out(plan: Plan, workings: Workings) -> None:
    form = common.play_tab(plan, workings, "El Reino de la Sombra", ("experience", "Experiencia|Experience"))
    common.abilities(form, "ABILITYMOD", armour.SCORE, armour.STRENGTH)
    _tiles(form)
    _equipment(form)
    _steps(plan, workings)
    _skills(form)
    _river(form)
    _sleep(form)
    inventory.containers(form, STOCK)
    inventory.coins(form, STOCK)
    common.notes_and_portrait(form, 5)
    summary = plan.say(
        "Llevas {out_weight:d} kg, con la armadura y el escudo de Personaje: carga {out_load_grade}."
        "|You carry {out_weight:d} kg, with the armour and shield from Character. Load: {out_load_grade}."
    )
    inventory.lay_out(plan, workings, STOCK, summary)
    objects.lay_out(plan, workings)
