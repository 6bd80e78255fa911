"""The Sombra character sheet."""

from xlrules.formula.terms import quote
from xlrules.games.sombra import armour, objects_tab
from xlrules.games.sombra.words import ArmourClass, Load, Sleep, Water
from xlrules.layout import carrying, inventory, play_tab
from xlrules.layout.form import DASH, SIGNED, WHOLE, YES_NO, Fixed, Form, Highlight, Input, Result, Workings
from xlrules.layout.lists import Rows
from xlrules.layout.plan import Plan
from xlrules.locale import Message, tr
from xlrules.rules.arguments import Number
from xlrules.rules.words import Coin, Place

_CARRIED = ",".join(f"[read_inv_place]={quote(text)}" for text in ("", *Place.CARRIED.translations))
_LISTED_NOT_WORN = f"AND([row_found]<0,[row_found]<>-calc_armour_row,[row_found]<>-calc_shield_row,OR({_CARRIED}))"
_EQUIPMENT = inventory.Equipment(
    unit="kg",
    weight=Number(whole=False, units=armour.KG_UNITS),
    table="gear",
    coin_weight="rule_coin_kg",
    coins=(Coin.PLATINUM, Coin.GOLD, Coin.SILVER, Coin.COPPER),
    second_table="armour",
    hints=((_LISTED_NOT_WORN, tr("If worn, pick it on Character")),),
)
HELP = [
    (
        tr("Armour"),
        tr(
            "The armour and shield that you pick on Character already weigh; if you also list them as "
            "carried in the Inventory, they count once. You may type the penalty instead of the name. For "
            "each skill give your full score: the sheet only takes the penalty off it."
        ),
    )
]

_PIECES = {"armour": tr("Armour"), "shield": tr("Shield")}
_WORN = "calc_armour,calc_strength,calc_shield,calc_proficient"
_CAN_MOVE = "calc_can_move"
_SKILL_ROWS = 8


def lay_out(plan: Plan, workings: Workings) -> None:
    form = play_tab.start(plan, workings, "El Reino de la Sombra", Input("pc_experience", tr("Experience")))
    play_tab.abilities(form, "ABILITYMOD", armour.SCORE, armour.STRENGTH)
    _tiles(form)
    _reasons(form)
    _armour_and_load(form)
    for piece in _PIECES:
        _piece_steps(form, piece)
    _steps(form)
    _skills(form)
    _river(form)
    _sleep(form)
    carrying.containers(form, _EQUIPMENT)
    carrying.coins(form, _EQUIPMENT)
    play_tab.notes_and_portrait(form, rows=5)
    summary = tr("You carry {out_weight:d} kg, with the armour and shield from Character. Load: {out_load_grade}.")
    inventory.lay_out(plan, workings, _EQUIPMENT, plan.say(summary))
    objects_tab.lay_out(plan, workings)


def _tiles(form: Form) -> None:
    def agile(name: str) -> str:
        return f"AGILETOTAL(calc_base_{name},calc_dexterity_mod,out_combat_penalty)"

    skills, swim = (
        "TOGETHER(calc_armour_skills,calc_load_skills)",
        "SWIMPENALTY(calc_armour,out_swim_load,calc_strength,calc_shield)",
    )
    play_tab.in_play(form)
    form.fields(
        Result("out_attack", agile("attack"), "tile_signed", label=tr("Attack")),
        Result("out_reflexes", agile("reflexes"), "tile_signed", label=tr("Reflexes")),
        Result("out_fortitude", "calc_base_fortitude+calc_constitution_mod", "tile_signed", label=tr("Fortitude")),
        Result("out_will", "calc_base_will+calc_wisdom_mod", "tile_signed", label=tr("Will")),
        Result("out_skill_penalty", skills, "tile_signed", _CAN_MOVE, DASH, tr("Skill penalty")),
        Result("out_swim_penalty", swim, "tile_signed", _CAN_MOVE, DASH, tr("Swim penalty")),
        height=40,
    )
    form.fields(
        Input("pc_base_attack", tr("Base Attack"), SIGNED),
        Input("pc_base_reflexes", tr("Base Reflexes"), SIGNED),
        Input("pc_base_fortitude", tr("Base Fortitude"), SIGNED),
        Input("pc_base_will", tr("Base Will"), SIGNED),
        Input("pc_hp", tr("Hit points (PR)")),
        Input("pc_hp_max", tr("Maximum PR")),
    )


def _reasons(form: Form) -> None:
    say = form.plan.say
    combat = tr(
        "Attack and Reflexes: base, Dexterity {calc_dexterity_mod:+} and armour {out_combat_penalty}, after your "
        "Strength ({calc_strength_mod:+}). Fortitude adds Constitution; Will, Wisdom."
    )
    form.reason("out_combat_reason", say(combat))
    skills = tr(
        "Skills: {calc_armour_skills} for armour and {calc_load_skills} for carrying {out_weight:d} kg give "
        "{out_skill_penalty}. Strength does not offset it."
    )
    stuck = tr("Overloaded: {out_weight:d} kg is more than you can move. Drop some weight.")
    form.reason("out_skill_reason", f"IF({_CAN_MOVE},{say(skills)},{say(stuck)})")
    swim = tr(
        "Swimming: {calc_armour_swim} for armour and {calc_load_swim} for load give {out_swim_penalty}. In water "
        "armour counts double, and a load one grade worse."
    )
    form.reason("out_swim_reason", f"IF({_CAN_MOVE},{say(swim)},{say(tr('You cannot swim with that load.'))})")


def _armour_and_load(form: Form) -> None:
    def limit(grade: Load) -> Result:
        formula = f"INDEX(col_carrying_{grade.id},MATCH(calc_strength,col_carrying_score,0))"
        return Result(f"show_{grade.id}_limit", formula, label=tr("{grade} up to", grade=form.plan.capitalised(grade)))

    form.heading(tr("Armour and load"))
    form.fields(
        Input(
            "pc_armour", tr("Armour"), armour.ARMOUR, '""', columns=2, highlight=Highlight("calc_armour_misplaced>0")
        ),
        Input(
            "pc_shield", tr("Shield"), armour.SHIELD, '""', columns=2, highlight=Highlight("calc_shield_misplaced>0")
        ),
        Input("pc_proficient", tr("Proficient (blank: yes)"), YES_NO, "TRUE"),
        Input("pc_aguante", tr("Aguante feat?"), YES_NO, "FALSE"),
    )
    listed = carrying.weigh(form.plan, form.workings, _EQUIPMENT)
    unlisted = "+".join(f"IF(calc_{piece}_listed>0,0,calc_{piece}_kg)" for piece in _PIECES)
    form.fields(
        Result("out_weight", f"ROUND({listed}+{unlisted},3)", label=tr("Weight (kg)")),
        Result("out_load_grade", "LOADGRADE(out_weight,calc_strength)", label=tr("Load")),
        *map(limit, (Load.LIGHT, Load.MEDIUM, Load.HEAVY)),
        Result("show_armour_penalty", "calc_armour_penalty+calc_shield_penalty", label=tr("Armour penalty")),
    )


def _piece_steps(form: Form, piece: str) -> None:
    """A piece that is also listed as carried takes its weight from the list, so that it counts once."""
    step, label, own = form.workings.step, _PIECES[piece], f"calc_{piece}"
    row, is_named, is_known = f"{own}_row", f'AND(ISTEXT({own}),{own}<>"")', f"{own}_row>0"
    step(row, tr("{piece}: row of the table", piece=label), f"MATCH({own},col_armour_name,0)", is_named, "0")
    step(f"{own}_penalty", tr("{piece}: penalty", piece=label), f"PIECEPENALTY({own})")
    carried = f'(row_found=-{row})*((read_inv_place="")+(read_inv_place={form.plan.word(Place.CARRIED)}))'
    count = f'SUMPRODUCT({carried},read_inv_quantity)+SUMPRODUCT({carried}*(read_inv_quantity=""))'
    step(f"{own}_listed", tr("{piece}: units in the list", piece=label), count, is_known, "0")
    weight = f"IF({own}_listed>0,SUMPRODUCT({carried},row_total)/{own}_listed,N(INDEX(col_armour_weight,{row})))"
    step(f"{own}_kg", tr("{piece}: weight", piece=label), weight, is_known, "0")
    is_shield = "+".join(f"(INDEX(col_armour_kind,{row})={quote(text)})" for text in ArmourClass.SHIELD.spellings)
    is_the_other = f"{is_shield}>0" if piece == "armour" else f"{is_shield}=0"
    step(f"{own}_misplaced", tr("{piece}: in the wrong box", piece=label), f"IF({is_the_other},1,0)", is_known, "0")


def _steps(form: Form) -> None:
    step = form.workings.step
    form.workings.count_problems(form.page, "calc_armour_misplaced+calc_shield_misplaced")
    step("calc_worn_kg", tr("Weight of armour and shield"), "ROUND(calc_armour_kg+calc_shield_kg,3)")
    step("calc_gear_kg", tr("Weight of the rest"), "MAX(0,ROUND(out_weight-calc_worn_kg,3))")
    step("calc_worn_grade", tr("Load of the armour alone"), "LOADGRADE(calc_worn_kg,calc_strength)")
    step("calc_gear_grade", tr("Load without the armour"), "LOADGRADE(calc_gear_kg,calc_strength)")
    step("calc_worn_swim", tr("Swimming in the armour alone"), "ARMOURSWIMLOAD(calc_worn_grade)")
    step("out_swim_load", tr("Load when swimming"), "SWIMLOAD(calc_gear_kg,calc_worn_swim,out_load_grade)")
    step(_CAN_MOVE, tr("Can move?"), f"out_load_grade<>{form.plan.word(Load.OVERLOADED)}")
    step("calc_armour_skills", tr("Armour: to skills"), f"SKILLPENALTY({_WORN})")
    step("calc_load_skills", tr("Load: to skills"), "LOADPENALTY(out_load_grade)", _CAN_MOVE)
    step("out_combat_penalty", tr("Armour: to Attack and Reflexes"), f"COMBATPENALTY({_WORN})")
    step("calc_armour_swim", tr("Armour: swimming"), "SKILLPENALTY(calc_armour,calc_strength,calc_shield,FALSE)")
    step("calc_load_swim", tr("Load: swimming"), "LOADPENALTY(out_swim_load,TRUE)", _CAN_MOVE)


def _skills(form: Form) -> None:
    form.heading(tr("Skills"))
    form.headers(tr("Skill"), tr("Score"), tr("Dexterity skill?"), tr("Penalty"), tr("Total"), tr("Notes"))
    form.row(
        Fixed(tr("Athletics"), "row_label"),
        Input("pc_athletics", tr("Athletics"), SIGNED),
        Fixed(tr("always penalised"), "cell"),
        Result("show_athletics_penalty", "out_skill_penalty", "cell"),
        Result("out_athletics", "calc_athletics+out_skill_penalty", "result_signed", _CAN_MOVE, DASH),
        Fixed(None, "input_text"),
    )
    rows, used = Rows(form, "skills", _SKILL_ROWS), "ISNUMBER([read_skill_score])"
    athletic = "+".join(f"([skill_name]={quote(name)})" for name in ("Atletismo", "Athletics", "Nadar", "Swim"))
    penalty = f"IF(([read_skill_dexterity]=TRUE)+IFERROR({athletic},0)>0,out_skill_penalty,0)"
    rows.input("skill_name", style="input_text")
    rows.input("skill_score", SIGNED)
    rows.input("skill_dexterity", YES_NO)
    rows.formula("skill_penalty", penalty, when=used)
    rows.formula(
        "skill_total", f"IF(ISNUMBER([skill_penalty]),[read_skill_score]+[skill_penalty],{DASH})", "result_signed", used
    )
    rows.input("skill_notes", style="input_text")
    rows.end(["skill_score"], never_blank="read_skill_score")


def _river(form: Form) -> None:
    plan, waters = form.plan, []
    for water in Water:
        dc = f"calc_dc_{water.id}"
        listed = f"INDEX(col_water_dc,MATCH({plan.word(water)},col_water_water,0))"
        form.workings.step(dc, tr("DC in {water} water", water=water), listed)
        header = tr("{water} DC {dc:d}", water=plan.capitalised(water), dc=dc)
        waters.append(Result(f"show_{water.id}_header", plan.say(header), "header"))
    form.heading(tr("Crossing a river"))
    form.row(Fixed("", "header"), Fixed(tr("Penalty"), "header"), Fixed(tr("Swim total"), "header"), *waters)
    _crossing(form, "equipped", tr("As equipped"), "out_swim_load", in_armour=True)
    _crossing(form, "unloaded", tr("Without the load"), "calc_worn_swim", in_armour=True)
    _crossing(form, "unarmoured", tr("Without armour"), "calc_gear_grade", in_armour=False)
    _crossing(form, "stripped", tr("With neither"), None, in_armour=False)


def _crossing(form: Form, way: str, label: Message, load: str | None, in_armour: bool) -> None:
    able = f"{load}<>{form.plan.word(Load.OVERLOADED)}" if load else ""
    grade = load or form.plan.word(Load.NONE)
    penalty = f"SWIMPENALTY(calc_armour,{grade},calc_strength,calc_shield)" if in_armour else f'SWIMPENALTY("",{grade})'
    chances = {water.id: f"CHECKCHANCE(out_swim_{way},calc_dc_{water.id})" for water in Water}
    form.row(
        Fixed(label, "row_label"),
        Result(f"out_penalty_{way}", penalty, "cell", able, DASH),
        Result(f"out_swim_{way}", f"calc_athletics+out_penalty_{way}", "result_signed", able, DASH),
        *(Result(f"out_chance_{way}_{id}", chance, "result_percent", able, "0") for id, chance in chances.items()),
    )


def _sleep(form: Form) -> None:
    plan, say = form.plan, form.plan.say
    slept, is_named = "calc_armour,calc_nights,calc_aguante", "ISTEXT(calc_armour)"
    checks, rests = (f"out_sleep_result={plan.word(night)}" for night in (Sleep.CHECK, Sleep.RESTED))
    chance = f"IF({checks},CHECKCHANCE(out_fortitude,out_sleep_dc),IF({rests},1,0))"
    form.heading(tr("Sleeping in armour"))
    form.fields(
        Input("pc_nights", tr("Nights in a row"), WHOLE),
        Result("out_sleep_result", f"SLEEPRESULT({slept})", "result", is_named, DASH, tr("Tonight")),
        Result("out_sleep_dc", f"SLEEPDC({slept})", "result_dash", is_named, "0", tr("Fortitude DC")),
        Result("out_sleep_chance", chance, "result_percent", is_named, DASH, tr("Chance of rest")),
    )
    roll = say(tr("roll Fortitude ({out_fortitude:+}) against DC {out_sleep_dc}; fail and you wake fatigued."))
    rested, tired = say(tr("you sleep without a check.")), say(tr("without Aguante, you wake fatigued."))
    which = say(tr("Night {calc_nights} in {calc_armour}: "))
    night = f"{which}&IF({checks},{roll},IF({rests},{rested},{tired}))"
    prompt = say(tr("Count the nights in a row that you sleep in armour, this one included."))
    unnamed = say(tr("Pick the armour by name to see how you sleep."))
    form.reason("out_sleep_reason", f'IF({is_named},IF(OR(calc_armour="",calc_nights=0),{prompt},{night}),{unnamed})')
