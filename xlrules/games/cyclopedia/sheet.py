"""The Cyclopedia character sheet."""

from xlrules.formula.terms import quote
from xlrules.formula.translate import COUNT_BELOW
from xlrules.games.cyclopedia import movement
from xlrules.games.cyclopedia.words import Action, Pace, Unit
from xlrules.games.sombra.armour import SIGNED
from xlrules.layout import common, inventory
from xlrules.layout.form import WHOLE, YES_NO, Form, Workings
from xlrules.layout.plan import Plan
from xlrules.layout.workings import status
from xlrules.rules.arguments import Name, Number
from xlrules.rules.schema import OPEN
from xlrules.rules.words import Coin, ItemKind

STOCK = inventory.Stock(
    "cn",
    Number(whole=False, units=movement.CN_UNITS),
    "items",
    "rule_coin_cn",
    tuple(Coin),
    has_ac=True,
    no_mount='calc_mount=""',
)
HELP = [
    (
        "Movimiento|Movement",
        "Las distancias son pies por asalto, dentro y fuera del dungeon; no hay movimiento por turnos. Tu CA "
        "sale de la mejor armadura y el escudo que lleves encima: una de repuesto va en el saco. Estás enzarzado "
        "si hay un enemigo en un hexágono contiguo."
        "|Distances are feet per round, indoors and out; there is no movement per turn. Your AC comes from the "
        "best armour and the shield that you carry: put a spare one in the sack. You are engaged if an enemy is "
        "in an adjacent hex.",
    )
]

_LOADED = "out_weight,calc_strength"
_BANDS, _SEGMENTS = 6, 10
# Whether each action attacks, and what else to know about it.
_ACTIONS = {
    Action.ATTACK: (
        "sí|yes",
        "Desenfundar es gratis; algo más largo resta movimiento|Drawing is free; longer actions cost movement",
    ),
    Action.RUN: ("no", "No si estás enzarzado|Not while engaged"),
    Action.WITHDRAW: (
        "si te sigue|if followed",
        "Por iniciativa. Si te destrabas, luego puedes correr|In initiative order. Once free, you may run next round",
    ),
    Action.RETREAT: ("no", "Si te destrabas, luego puedes correr|Once free, you may run next round"),
    Action.STAND_UP: ("no", "Es tu acción del asalto|It is your action for the round"),
}


def _steps(plan: Plan, workings: Workings) -> None:
    step = workings.step
    step("calc_allowance", "cn que descuenta la Fuerza|cn that Strength takes off", "ALLOWANCE(calc_strength)")
    step("calc_adjustment", "Lo mismo, sin signo|The same, without its sign", "ROUND(ABS(calc_allowance),3)")
    step("calc_band", "Fila de la tabla de velocidad|Row of the speed table", f"LOADBAND({_LOADED})")
    step("out_speed_text", "Velocidad|Speed", f"SPEEDTEXT({_LOADED})")
    lighter = "MAX(0,out_weight-IF(calc_backpack_dropped,0,calc_whole_backpack))"
    step("calc_packless", "Peso sin la mochila|Weight without the backpack", lighter)
    step("calc_packless_load", "Carga sin la mochila|Load without the backpack", "CARGA(calc_packless,calc_strength)")
    step(
        "calc_packless_band", "Su fila de velocidad|Its row of the speed table", "LOADBAND(calc_packless,calc_strength)"
    )
    armour, shield = plan.word(ItemKind.ARMOUR), plan.word(ItemKind.SHIELD)
    best = f"rule_unarmoured_ac-SUMPRODUCT(MAX((row_role={armour})*(rule_unarmoured_ac-row_value)))"
    step("calc_armour_ac", "CA de la mejor armadura|AC of the best armour", best)
    step(
        "calc_shield_ac", "Mejora del escudo|The shield's bonus", f"SUMPRODUCT(MAX((row_role={shield})*ABS(row_value)))"
    )


def _tiles(form: Form) -> None:
    plan = form.plan
    form.heading("En juego|In play")
    status(form, "show_status", f'IF(read_strength="",{plan.say(common.STRENGTH_PROMPT)},"")')
    form.result(1, "out_running", "Carrera|Running", f"SPEED({_LOADED})", "tile_feet")
    form.page.highlights.append((form.page.area(form.row + 1, 1), "calc_exhausted", "struck"))
    form.result(2, "out_encounter", "Encuentro|Encounter", f"SPEED({_LOADED},{plan.word(Pace.ENCOUNTER)})", "tile_feet")
    form.result(3, "out_load", "Carga (cn)|Load (cn)", f"CARGA({_LOADED})", "tile")
    armour_class = "calc_armour_ac-calc_shield_ac-calc_dexterity_mod-calc_ac_bonus"
    form.result(4, "out_armour_class", "Clase de armadura|Armour class", armour_class, "tile")
    form.input(5, "pc_hp", "Puntos de golpe|Hit points", style="input_tile")
    form.input(6, "pc_hp_max", "PG máximos|Maximum HP", style="input_tile")
    form.skip()
    form.skip(height=40)
    adjusted = plan.say(
        " {calc_adjustment:d} por Fuerza {calc_strength} = {out_load:d} cn"
        "| {calc_adjustment:d} for Strength {calc_strength} = {out_load:d} cn"
    )
    room = plan.say("Puedes llevar {out_spare:d} cn más.|You can carry {out_spare:d} cn more.")
    stuck = plan.say("No puedes moverte: suelta {out_shed:d} cn.|You cannot move: drop {out_shed:d} cn.")
    form.reason(
        "out_load_reason",
        f'{plan.say("{out_weight:d} cn")}&IF(calc_allowance=0,"",IF(calc_allowance>0," -"," +")&{adjusted})'
        f'&". "&IF(out_running=0,{stuck},{room})',
    )
    speed = plan.say(
        "Con {out_load:d} cn de carga vas a {out_speed_text} por asalto."
        "|A load of {out_load:d} cn moves at {out_speed_text} a round."
    )
    faster = plan.say(" Suelta {out_shed:d} cn para ir más rápido.| Drop {out_shed:d} cn to go faster.")
    form.reason("out_speed_reason", f'{speed}&IF(out_shed>0,{faster},"")')
    parts = {
        "calc_shield_ac": "por escudo|for the shield",
        "calc_dexterity_mod": "por Destreza|for Dexterity",
        "calc_ac_bonus": "por otras mejoras|for other bonuses",
    }
    terms = "&".join(
        f'IF({cell}=0,"",IF({cell}>0," - "," + ")&ABS({cell})&{quote(" " + plan.text(why))})'
        for cell, why in parts.items()
    )
    base = plan.say("CA {calc_armour_ac} de base|AC {calc_armour_ac} to start with")
    form.reason("out_armour_class_reason", f'{base}&{terms}&" = "&out_armour_class&"."')


def _gauge(form: Form) -> None:
    """Six bands. If the GM adds more, the last one shows whichever of those the character is in."""
    plan, limits = form.plan, "col_speed_limit"
    rank = COUNT_BELOW.format(limits, "out_load") + "+1"
    form.workings.step("calc_rank", "Número de banda|Band number", rank)
    for band in range(1, _BANDS + 1):
        number = f"MAX({band},calc_rank)" if band == _BANDS else str(band)
        top, shown = f"calc_gauge_{band}", f"{number}<=COUNT({limits})+1"
        limit = f"IF({number}>COUNT({limits}),{quote(OPEN)},ROUND(SMALL({limits},{number}),3))"
        form.workings.step(top, f"Límite de la banda {band}|Limit of band {band}", limit, shown)
        bottom = "0" if band == 1 else f"SMALL({limits},{number}-1)"
        above = plan.say("más|above")
        form.cell(
            band,
            f"show_gauge_{band}_limit",
            f"IF(ISNUMBER({top}),{plan.say(f'hasta {{{top}:d}} cn|up to {{{top}:d}} cn')},{above})",
            "gauge_label",
            shown,
        )
        form.skip()
        share = f"IF(ISNUMBER({top}),(out_load-{bottom})/MAX(1,{top}-{bottom}),1)"
        filled = f"IF(calc_rank={number},ROUNDUP({_SEGMENTS}*{share},0),IF(calc_rank>{number},{_SEGMENTS},0))"
        form.cell(
            band,
            f"show_gauge_{band}_bar",
            f'LEFT(REPT("█",{filled})&REPT("░",{_SEGMENTS}),{_SEGMENTS})',
            "gauge",
            shown,
        )
        form.skip()
        row = f"MATCH(IF(ISNUMBER({top}),SMALL({limits},{number}),{top}),{limits},0)"
        speeds = f"""INDEX(col_speed_running,{row})&"' ("&INDEX(col_speed_encounter,{row})&"')\""""
        form.cell(band, f"show_gauge_{band}_speed", speeds, "gauge_label", shown)
        form.page.highlights.append((form.page.area(form.row, band), f"calc_rank={number}", "current"))
        form.skip(-2)
    form.skip(3)


def _load(form: Form, weight: str) -> None:
    plan = form.plan
    form.heading("Carga|Load")
    _gauge(form)
    form.result(1, "out_weight", "Peso (cn)|Weight (cn)", weight)
    form.result(2, "out_weight_lb", "Libras|Pounds", f"WEIGHTIN(out_weight,{plan.word(Unit.LB)})", "result_decimal")
    form.result(3, "out_weight_kg", "Kilos", f"WEIGHTIN(out_weight,{plan.word(Unit.KG)})", "result_decimal")
    form.result(4, "out_spare", "Puedes añadir (cn)|You can add (cn)", f"SPARELOAD({_LOADED})")
    form.result(5, "out_shed", "Para acelerar, suelta|To speed up, drop", f"SHEDLOAD({_LOADED})")
    form.result(
        6, "out_speed_packless", "Sin la mochila|Without the backpack", "SPEEDTEXT(calc_packless,calc_strength)"
    )
    form.skip(2)


def _combat(form: Form) -> None:
    plan = form.plan
    form.heading("Combate|Combat")
    form.input(1, "pc_exhausted", "¿Exhausto?|Exhausted?", YES_NO, "FALSE")
    form.input(2, "pc_endurance", "Éxitos de Endurance|Endurance passes", WHOLE)
    rounds = "RUNROUNDS(calc_constitution,calc_endurance)"
    form.result(3, "out_run_rounds", "Asaltos corriendo|Rounds of running", rounds, when="ISNUMBER(read_constitution)")
    form.input(4, "pc_ac_bonus", "Otras mejoras de CA|Other AC bonuses", SIGNED)
    form.input(5, "pc_damage", "Daño tirado|Damage rolled", WHOLE)
    damage = "IF(calc_exhausted,EXHAUSTEDDAMAGE(calc_damage),calc_damage)"
    form.result(6, "out_damage", "Daño que haces|Damage dealt", damage, when="ISNUMBER(read_damage)")
    form.skip(2)
    tired = plan.say(
        "Exhausto: corres a {out_encounter}', te atacan con "
        "+{rule_exhausted_bonus:d} y haces -{ABS(rule_exhausted_damage):d} "
        "de daño (mínimo {rule_least_damage:d}). Descansa {rule_rest_minutes:d} minutos."
        "|Exhausted: you run at {out_encounter}', attackers get +{rule_exhausted_bonus:d} and your damage is "
        "-{ABS(rule_exhausted_damage):d} (at least {rule_least_damage:d}). Rest for {rule_rest_minutes:d} minutes."
    )
    fresh = plan.say(
        "Con Constitución {calc_constitution} corres {out_run_rounds} asaltos antes de quedar exhausto."
        "|With Constitution {calc_constitution} you run for {out_run_rounds} rounds before exhaustion."
    )
    prompt = plan.say(
        "Escribe tu Constitución para saber cuánto aguantas corriendo."
        "|Type your Constitution to see how long you can run."
    )
    form.reason("out_stamina_reason", f"IF(calc_exhausted,{tired},IF(ISNUMBER(read_constitution),{fresh},{prompt}))")
    _card(form)


def _card(form: Form) -> None:
    plan = form.plan
    form.headers("", *(action.text(plan.lang).capitalize() for action in Action))
    labels = ["Te mueves|You move", "Atacas|You attack", "Tu CA|Your AC", "Bono del enemigo|Attackers' bonus", ""]
    for column, (action, (attacks, note)) in enumerate(_ACTIONS.items(), 2):
        name, word = action.name.lower(), plan.word(action)
        form.cell(column, f"out_move_{name}", f"COMBATMOVE({_LOADED},{word},calc_exhausted)", "result_feet")
        form.skip()
        form.label(column, attacks, "result")
        form.skip()
        shieldless = plan.say(
            "{(out_armour_class+calc_shield_ac)}, sin escudo|{(out_armour_class+calc_shield_ac)}, no shield"
        )
        form.cell(column, f"show_ac_{name}", shieldless if action is Action.RETREAT else "out_armour_class")
        form.skip()
        form.cell(column, f"out_attackers_{name}", f"ATTACKERBONUS({word},calc_exhausted)", "result_signed")
        form.skip()
        form.label(column, note, "card_note")
        form.skip(-4)
    for label in labels:
        form.label(1, label, "row_label")
        form.skip(height=0 if label else 36)


def _mount(form: Form) -> None:
    form.input(1, "pc_mount", "Montura|Mount", Name("mounts", blank=None), '""', columns=2)
    form.input(3, "pc_rider", "Jinete (cn)|Rider (cn)", STOCK.weight)
    form.result(4, "out_mount_load", "Lleva (cn)|Carries (cn)", "calc_in_mount+calc_rider")
    limit = "INDEX(col_mounts_load,MATCH(calc_mount,col_mounts_name,0))"
    form.result(
        5, "out_mount_limit", "Sin frenarse (cn)|At full speed (cn)", limit, when='calc_mount<>""', otherwise='"–"'
    )
    unchosen = f'IF(out_mount_load>0,{form.plan.say("elige montura|pick a mount")},"–")'
    speed = "MOUNTSPEED(calc_mount,out_mount_load)"
    form.result(6, "out_mount_speed", "Su velocidad|Its speed", speed, "result_feet", 'calc_mount<>""', unchosen)
    form.skip(2)


def _saves(form: Form) -> None:
    form.heading("Salvaciones y experiencia|Saving throws and experience")
    fields = {
        "save_poison": "Veneno o muerte|Poison or death",
        "save_wands": "Varitas|Wands",
        "save_paralysis": "Parálisis|Paralysis",
        "save_breath": "Aliento|Breath",
        "save_spells": "Conjuros|Spells",
        "experience": "Experiencia|Experience",
    }
    for column, (name, label) in enumerate(fields.items(), 1):
        form.input(column, f"pc_{name}", label)
    form.skip(2)


def lay_out(plan: Plan, workings: Workings) -> None:
    form = common.play_tab(plan, workings, "D&D Rules Cyclopedia", ("alignment", "Alineamiento|Alignment"))
    common.abilities(form, "ABILITYBONUS", movement.SCORE, movement.SCORE)
    weight = inventory.weigh(plan, workings, STOCK)
    _steps(plan, workings)
    _tiles(form)
    _load(form, weight)
    _combat(form)
    inventory.containers(form, STOCK)
    _mount(form)
    inventory.coins(form, STOCK)
    worth = "+".join(
        f"(calc_{coin.name.lower()}+calc_{coin.name.lower()}_stored)*SUMIF(col_coins_coin,{plan.word(coin)},col_coins_gold)"
        for coin in Coin
    )
    workings.step("out_wealth", "Valor de las monedas, en oro|Worth of the coins, in gold", f"ROUND({worth},2)")
    form.skip(-1)
    form.cell(6, "show_wealth", plan.say("Total: {out_wealth:d} mo|Total: {out_wealth:d} gp"))
    form.skip()
    _saves(form)
    common.notes_and_portrait(form, 7)
    inventory.lay_out(plan, workings, STOCK, 'out_load_reason&" "&out_speed_text')
