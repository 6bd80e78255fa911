"""The Cyclopedia character sheet."""

from xlrules.formula.terms import quote
from xlrules.formula.translate import COUNT_BELOW
from xlrules.games.cyclopedia import movement
from xlrules.games.cyclopedia.words import Action, Pace, Unit
from xlrules.layout import carrying, inventory, play_tab
from xlrules.layout.form import DASH, SIGNED, WHOLE, YES_NO, Fixed, Form, Highlight, Input, Result, Workings
from xlrules.layout.plan import Plan
from xlrules.locale import tr
from xlrules.rules.arguments import Name, Number
from xlrules.rules.schema import OPEN
from xlrules.rules.words import Coin, ItemKind

_EQUIPMENT = inventory.Equipment(
    unit="cn",
    weight=Number(whole=False, units=movement.CN_UNITS),
    table="items",
    coin_weight="rule_coin_cn",
    coins=tuple(Coin),
    unarmoured="rule_unarmoured_ac",
    no_mount='calc_mount=""',
)
HELP = [
    (
        tr("Movement"),
        tr(
            "Distances are feet per round, indoors and out; there is no movement per turn. Your AC comes "
            "from the best armour and the shield that you carry: put a spare one in the sack. You are "
            "engaged if an enemy is in an adjacent hex."
        ),
    )
]

_LOADED = "out_weight,calc_strength"
_BANDS, _SEGMENTS = 6, 10
# Whether each action attacks, and what else to know about it.
_ACTIONS = {
    Action.ATTACK: (tr("yes"), tr("Drawing is free; longer actions cost movement")),
    Action.RUN: (tr("no"), tr("Not while engaged")),
    Action.WITHDRAW: (tr("if followed"), tr("In initiative order. Once free, you may run next round")),
    Action.RETREAT: (tr("no"), tr("Once free, you may run next round")),
    Action.STAND_UP: (tr("no"), tr("It is your action for the round")),
}


def lay_out(plan: Plan, workings: Workings) -> None:
    form = play_tab.start(plan, workings, "D&D Rules Cyclopedia", Input("pc_alignment", tr("Alignment")))
    play_tab.abilities(form, "ABILITYBONUS", movement.SCORE, movement.SCORE)
    weight = carrying.weigh(plan, workings, _EQUIPMENT)
    _steps(plan, workings)
    _tiles(form)
    _load_reasons(form)
    _armour_reason(form)
    form.heading(tr("Load"))
    _gauge(form)
    _load(form, weight)
    _combat(form)
    _actions(form)
    carrying.containers(form, _EQUIPMENT)
    _mount(form)
    _coins(form)
    _saves(form)
    play_tab.notes_and_portrait(form, rows=7)
    inventory.lay_out(plan, workings, _EQUIPMENT, summary='out_load_reason&" "&out_speed_text')


def _steps(plan: Plan, workings: Workings) -> None:
    step, packless = workings.step, "calc_packless,calc_strength"
    step("calc_allowance", tr("cn that Strength takes off"), "ALLOWANCE(calc_strength)")
    step("calc_adjustment", tr("The same, without its sign"), "ROUND(ABS(calc_allowance),3)")
    step("calc_band", tr("Row of the speed table"), f"LOADBAND({_LOADED})")
    step("out_speed_text", tr("Speed"), f"SPEEDTEXT({_LOADED})")
    lighter = "MAX(0,out_weight-IF(calc_backpack_dropped,0,calc_whole_backpack))"
    step("calc_packless", tr("Weight without the backpack"), lighter)
    step("calc_packless_load", tr("Load without the backpack"), f"CARGA({packless})")
    step("calc_packless_band", tr("Its row of the speed table"), f"LOADBAND({packless})")
    armour, shield = plan.word(ItemKind.ARMOUR), plan.word(ItemKind.SHIELD)
    best = f"rule_unarmoured_ac-SUMPRODUCT(MAX((row_role={armour})*(rule_unarmoured_ac-row_value)))"
    step("calc_armour_ac", tr("AC of the best armour"), best)
    step("calc_shield_ac", tr("The shield's bonus"), f"SUMPRODUCT(MAX((row_role={shield})*ABS(row_value)))")


def _tiles(form: Form) -> None:
    encounter, tired = f"SPEED({_LOADED},{form.plan.word(Pace.ENCOUNTER)})", Highlight("calc_exhausted", "struck")
    armour_class = "ARMOURCLASS(calc_armour_ac,calc_shield_ac,calc_dexterity_mod,calc_ac_bonus)"
    play_tab.in_play(form)
    form.fields(
        Result("out_running", f"SPEED({_LOADED})", "tile_feet", label=tr("Running"), highlight=tired),
        Result("out_encounter", encounter, "tile_feet", label=tr("Encounter")),
        Result("out_load", f"CARGA({_LOADED})", "tile", label=tr("Load (cn)")),
        Result("out_armour_class", armour_class, "tile", label=tr("Armour class")),
        Input("pc_hp", tr("Hit points"), style="input_tile"),
        Input("pc_hp_max", tr("Maximum HP"), style="input_tile"),
        height=40,
    )


def _load_reasons(form: Form) -> None:
    say = form.plan.say
    adjusted = say(tr(" {calc_adjustment:d} for Strength {calc_strength} = {out_load:d} cn"))
    working = f'{say(tr("{out_weight:d} cn"))}&IF(calc_allowance=0,"",IF(calc_allowance>0," -"," +")&{adjusted})'
    room, stuck = say(tr("You can carry {out_spare:d} cn more.")), say(tr("You cannot move: drop {out_shed:d} cn."))
    form.reason("out_load_reason", f'{working}&". "&IF(out_running=0,{stuck},{room})')
    speed = say(tr("A load of {out_load:d} cn moves at {out_speed_text} a round."))
    faster = say(tr(" Drop {out_shed:d} cn to go faster."))
    form.reason("out_speed_reason", f'{speed}&IF(out_shed>0,{faster},"")')


def _armour_reason(form: Form) -> None:
    plan = form.plan
    bonuses = {
        "calc_shield_ac": tr("for the shield"),
        "calc_dexterity_mod": tr("for Dexterity"),
        "calc_ac_bonus": tr("for other bonuses"),
    }
    terms = "&".join(
        f'IF({cell}=0,"",IF({cell}>0," - "," + ")&ABS({cell})&{quote(" " + plan.text(why))})'
        for cell, why in bonuses.items()
    )
    base = plan.say(tr("AC {calc_armour_ac} to start with"))
    form.reason("out_armour_class_reason", f'{base}&{terms}&" = "&out_armour_class&"."')


def _band(form: Form, band: int) -> tuple[Result, Result, Result]:
    """Its limit, its bar and its speeds. If the GM adds bands, the last shows the character's among those."""
    say, limits, top = form.plan.say, "col_speed_limit", f"calc_gauge_{band}"
    number = f"MAX({band},calc_rank)" if band == _BANDS else str(band)
    exists = f"{number}<=COUNT({limits})+1"
    limit = f"IF({number}>COUNT({limits}),{quote(OPEN)},ROUND(SMALL({limits},{number}),3))"
    form.workings.step(top, tr("Limit of band {band}", band=band), limit, exists)
    weight = tr("up to {limit:d} cn", limit=top)
    up_to = f"IF(ISNUMBER({top}),{say(weight)},{say(tr('above'))})"
    bottom = "0" if band == 1 else f"SMALL({limits},{number}-1)"
    share = f"IF(ISNUMBER({top}),(out_load-{bottom})/MAX(1,{top}-{bottom}),1)"
    filled = f"IF(calc_rank={number},ROUNDUP({_SEGMENTS}*{share},0),IF(calc_rank>{number},{_SEGMENTS},0))"
    row = f"MATCH(IF(ISNUMBER({top}),SMALL({limits},{number}),{top}),{limits},0)"
    speeds = f"""INDEX(col_speed_running,{row})&"' ("&INDEX(col_speed_encounter,{row})&"')\""""
    current = Highlight(f"calc_rank={number}", "current")
    return (
        Result(f"show_gauge_{band}_limit", up_to, "gauge_label", exists),
        Result(
            f"show_gauge_{band}_bar", f'LEFT(REPT("█",{filled})&REPT("░",{_SEGMENTS}),{_SEGMENTS})', "gauge", exists
        ),
        Result(f"show_gauge_{band}_speed", speeds, "gauge_label", exists, highlight=current),
    )


def _gauge(form: Form) -> None:
    form.workings.step("calc_rank", tr("Band number"), COUNT_BELOW.format("col_speed_limit", "out_load") + "+1")
    limits, bars, speeds = zip(*(_band(form, band) for band in range(1, _BANDS + 1)), strict=True)
    form.row(*limits)
    form.row(*bars)
    form.row(*speeds)


def _load(form: Form, weight: str) -> None:
    pounds, kilos = (f"WEIGHTIN(out_weight,{form.plan.word(unit)})" for unit in (Unit.LB, Unit.KG))
    form.fields(
        Result("out_weight", weight, label=tr("Weight (cn)")),
        Result("out_weight_lb", pounds, "result_decimal", label=tr("Pounds")),
        Result("out_weight_kg", kilos, "result_decimal", label=tr("Kilos")),
        Result("out_spare", f"SPARELOAD({_LOADED})", label=tr("You can add (cn)")),
        Result("out_shed", f"SHEDLOAD({_LOADED})", label=tr("To speed up, drop")),
        Result("out_speed_packless", "SPEEDTEXT(calc_packless,calc_strength)", label=tr("Without the backpack")),
    )


def _combat(form: Form) -> None:
    say, rounds = form.plan.say, "RUNROUNDS(calc_constitution,calc_endurance)"
    damage = "IF(calc_exhausted,EXHAUSTEDDAMAGE(calc_damage),calc_damage)"
    form.heading(tr("Combat"))
    form.fields(
        Input("pc_exhausted", tr("Exhausted?"), YES_NO, "FALSE"),
        Input("pc_endurance", tr("Endurance passes"), WHOLE),
        Result("out_run_rounds", rounds, when="ISNUMBER(read_constitution)", label=tr("Rounds of running")),
        Input("pc_ac_bonus", tr("Other AC bonuses"), SIGNED),
        Input("pc_damage", tr("Damage rolled"), WHOLE),
        Result("out_damage", damage, when="ISNUMBER(read_damage)", label=tr("Damage dealt")),
    )
    tired = tr(
        "Exhausted: you run at {out_encounter}', attackers get +{rule_exhausted_bonus:d} and your "
        "damage is -{lost:d} (at least {rule_least_damage:d}). Rest for {rule_rest_minutes:d} "
        "minutes.",
        lost="ABS(rule_exhausted_damage)",
    )
    fresh = tr("With Constitution {calc_constitution} you run for {out_run_rounds} rounds before exhaustion.")
    prompt = tr("Type your Constitution to see how long you can run.")
    form.reason(
        "out_stamina_reason",
        f"IF(calc_exhausted,{say(tired)},IF(ISNUMBER(read_constitution),{say(fresh)},{say(prompt)}))",
    )


def _actions(form: Form) -> None:
    plan = form.plan
    shieldless = plan.say(tr("{ac}, no shield", ac="RETREATCLASS(out_armour_class,calc_shield_ac)"))
    moves, attacks, classes, bonuses, notes = [], [], [], [], []
    for action, (attack, note) in _ACTIONS.items():
        given = f"{plan.word(action)},calc_exhausted"
        moves.append(Result(f"out_move_{action.id}", f"COMBATMOVE({_LOADED},{given})", "result_feet"))
        attacks.append(Fixed(attack, "result"))
        classes.append(Result(f"show_ac_{action.id}", shieldless if action is Action.RETREAT else "out_armour_class"))
        bonuses.append(Result(f"out_attackers_{action.id}", f"ATTACKERBONUS({given})", "result_signed"))
        notes.append(Fixed(note, "card_note"))
    form.headers("", *map(plan.capitalised, _ACTIONS))
    form.row(Fixed(tr("You move"), "row_label"), *moves)
    form.row(Fixed(tr("You attack"), "row_label"), *attacks)
    form.row(Fixed(tr("Your AC"), "row_label"), *classes)
    form.row(Fixed(tr("Attackers' bonus"), "row_label"), *bonuses)
    form.row(Fixed("", "row_label"), *notes, height=36)


def _mount(form: Form) -> None:
    chosen, speed = 'calc_mount<>""', "MOUNTSPEED(calc_mount,out_mount_load)"
    limit = "INDEX(col_mounts_load,MATCH(calc_mount,col_mounts_name,0))"
    prompt = f"IF(out_mount_load>0,{form.plan.say(tr('pick a mount'))},{DASH})"
    form.fields(
        Input("pc_mount", tr("Mount"), Name("mounts", blank=None), '""', columns=2),
        Input("pc_rider", tr("Rider (cn)"), _EQUIPMENT.weight),
        Result("out_mount_load", "calc_in_mount+calc_rider", label=tr("Carries (cn)")),
        Result("out_mount_limit", limit, when=chosen, otherwise=DASH, label=tr("At full speed (cn)")),
        Result("out_mount_speed", speed, "result_feet", chosen, prompt, tr("Its speed")),
    )


def _coins(form: Form) -> None:
    plan = form.plan
    carrying.coins(form, _EQUIPMENT, Result("show_wealth", plan.say(tr("Total: {out_wealth:d} gp"))))
    worth = "+".join(
        f"(calc_{coin.id}+calc_{coin.id}_stored)*SUMIF(col_coins_coin,{plan.word(coin)},col_coins_gold)"
        for coin in Coin
    )
    form.workings.step("out_wealth", tr("Worth of the coins, in gold"), f"ROUND({worth},2)")


def _saves(form: Form) -> None:
    form.heading(tr("Saving throws and experience"))
    form.fields(
        Input("pc_save_poison", tr("Poison or death")),
        Input("pc_save_wands", tr("Wands")),
        Input("pc_save_paralysis", tr("Paralysis")),
        Input("pc_save_breath", tr("Breath")),
        Input("pc_save_spells", tr("Spells")),
        Input("pc_experience", tr("Experience")),
    )
