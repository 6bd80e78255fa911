"""The Cyclopedia character sheet."""

from xlrules.formula.terms import quote
from xlrules.games.cyclopedia import load_panel, movement
from xlrules.games.cyclopedia.load_panel import LOADED
from xlrules.games.cyclopedia.words import Action, Unit
from xlrules.layout import carrying, inventory, play_tab
from xlrules.layout.form import DASH, SIGNED, WHOLE, YES_NO, Fixed, Form, Input, Result, Workings
from xlrules.layout.plan import Plan
from xlrules.locale import tr
from xlrules.rules.arguments import Name, Number
from xlrules.rules.words import Coin, ItemKind

TITLE = "D&D Rules Cyclopedia"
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

# Whether each action attacks, and what else to know about it.
_ACTIONS = {
    Action.ATTACK: (tr("yes"), tr("Drawing is free; longer actions cost movement")),
    Action.RUN: (tr("no"), tr("Not while engaged")),
    Action.WITHDRAW: (tr("if followed"), tr("In initiative order. Once free, you may run next round")),
    Action.RETREAT: (tr("no"), tr("Once free, you may run next round")),
    Action.STAND_UP: (tr("no"), tr("It is your action for the round")),
}


def lay_out(plan: Plan, workings: Workings) -> None:
    form = play_tab.start(plan, workings, TITLE, Input("pc_alignment", tr("Alignment")))
    play_tab.abilities(form, "ABILITYBONUS", movement.SCORE, movement.SCORE)
    weight = carrying.weigh(plan, workings, _EQUIPMENT)
    _steps(plan, workings)
    _tiles(form)
    load_panel.reasons(form)
    _armour_reason(form)
    form.heading(tr("Load"))
    load_panel.gauge(form)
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
    load_panel.steps(workings)
    lighter = "MAX(0,out_weight-IF(calc_backpack_dropped,0,calc_whole_backpack))"
    step("calc_packless", tr("Weight without the backpack"), lighter)
    step("calc_packless_load", tr("Load without the backpack"), f"CARGA({packless})")
    step("calc_packless_band", tr("Its row of the speed table"), f"LOADBAND({packless})")
    armour, shield = plan.word(ItemKind.ARMOUR), plan.word(ItemKind.SHIELD)
    best = f"rule_unarmoured_ac-SUMPRODUCT(MAX((row_role={armour})*(rule_unarmoured_ac-row_value)))"
    step("calc_armour_ac", tr("AC of the best armour"), best)
    step("calc_shield_ac", tr("The shield's bonus"), f"SUMPRODUCT(MAX((row_role={shield})*ABS(row_value)))")


def _tiles(form: Form) -> None:
    armour_class = "ARMOURCLASS(calc_armour_ac,calc_shield_ac,calc_dexterity_mod,calc_ac_bonus)"
    play_tab.in_play(form)
    form.fields(
        *load_panel.tiles(form.plan),
        Result("out_armour_class", armour_class, "tile", label=tr("Armour class")),
        Input("pc_hp", tr("Hit points"), style="input_tile"),
        Input("pc_hp_max", tr("Maximum HP"), style="input_tile"),
        height=40,
    )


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


def _load(form: Form, weight: str) -> None:
    pounds, kilos = (f"WEIGHTIN(out_weight,{form.plan.word(unit)})" for unit in (Unit.LB, Unit.KG))
    form.fields(
        Result("out_weight", weight, label=tr("Weight (cn)")),
        Result("out_weight_lb", pounds, "result_decimal", label=tr("Pounds")),
        Result("out_weight_kg", kilos, "result_decimal", label=tr("Kilos")),
        Result("out_spare", f"SPARELOAD({LOADED})", label=tr("You can add (cn)")),
        Result("out_shed", f"SHEDLOAD({LOADED})", label=tr("To speed up, drop")),
        Result("out_speed_packless", "SPEEDTEXT(calc_packless,calc_strength)", label=tr("Without the backpack")),
    )


def _combat(form: Form) -> None:
    rounds = "RUNROUNDS(calc_constitution,calc_endurance)"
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
    stamina_reason(form)


def stamina_reason(form: Form) -> None:
    say = form.plan.say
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
        moves.append(Result(f"out_move_{action.id}", f"COMBATMOVE({LOADED},{given})", "result_feet"))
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
