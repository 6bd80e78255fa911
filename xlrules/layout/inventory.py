"""The inventory tab, and the containers and coins whose weight adds to it. Both games share them."""

from dataclasses import dataclass

from xlrules.formula.readers import find_row, folded
from xlrules.formula.terms import quote
from xlrules.layout.form import AMOUNT, BAD, WHOLE, YES_NO, Form, Rows, Workings
from xlrules.layout.plan import Dropdown, Named, Plan
from xlrules.layout.workings import status
from xlrules.rules.arguments import Choice, Name, Number
from xlrules.rules.words import Coin, ItemKind, Place

ROWS = 60
# How far below the list a typed row is still noticed.
WATCHED_ROWS = 300
INPUTS = ["inv_item", "inv_quantity", "inv_weight", "inv_place"]
# From the header down, so that they also take in a row inserted above the first.
SPANS = {"span_item": "inv_item", "span_weight": "inv_weight"}

PLACE = Choice(Place)
_WAS_CUT = "Fila cortada: deshazlo y copia|Row was cut: undo, and copy"
CONTAINERS = {"backpack": (Place.BACKPACK, ItemKind.BACKPACK), "sack": (Place.SACK, ItemKind.SACK)}


@dataclass(frozen=True)
class Stock:
    """What differs between the games' inventories."""

    unit: str
    weight: Number
    table: str
    coin_weight: str
    coins: tuple[Coin, ...]
    # A second catalogue, whose rows are told apart by a negative number.
    second_table: str = ""
    has_ac: bool = False
    # The test for having no mount, in a game that has a table of them.
    no_mount: str = ""
    # A test on a row, and what to say when it holds.
    hints: tuple[tuple[str, str], ...] = ()


def _item_reader(stock: Stock) -> str:
    """The item's catalogue row, 0 if it has none, or UNREADABLE if nothing says what it weighs."""
    weighed = f"IF([row_found]>0,ISNUMBER(INDEX(col_{stock.table}_weight,[row_found])),[row_found]<0)"
    nameless = 'IF(ISTEXT([inv_item]),TRIM([inv_item])="",ISBLANK([inv_item]))'
    unknown = f'IF(AND({nameless},[read_inv_quantity]=""),"",{BAD})'
    return f'IF(OR([read_inv_weight]<>"",{weighed}),[row_found],{unknown})'


def _found(stock: Stock) -> str:
    key = folded("[inv_item]")
    second = f"IFERROR(-{find_row(stock.second_table, key)},0)" if stock.second_table else "0"
    return f"IF(ISTEXT([inv_item]),IFERROR({find_row(stock.table, key)},{second}),0)"


def _note(plan: Plan, stock: Stock) -> str:
    """The first of these that applies. Those after the unreadable inputs are only hints."""
    # A cut takes the references with it, so that two rows may read one item.
    in_place = "+".join(f"ROW([{name}])" for name in INPUTS) + f"={len(INPUTS)}*ROW()"
    notes = [
        (f"IFERROR(NOT({in_place}),TRUE)", _WAS_CUT),
        (f"[read_inv_item]={BAD}", "Elígelo de la lista, o pon su peso|Pick it from the list, or give its weight"),
        (f"[read_inv_quantity]={BAD}", "Cantidad ilegible: solo un número|Unreadable quantity: just a number"),
        (f"[read_inv_weight]={BAD}", "Peso ilegible: solo un número|Unreadable weight: just a number"),
        (f"[read_inv_place]={BAD}", "Lugar desconocido: elígelo|Unknown place: pick one"),
        ('[read_inv_item]=""', ""),  # most rows are empty, and need go no further
        (
            'ISNUMBER(FIND(";"&[read_inv_place]&";",calc_missing_places))',
            "¿Tienes {[read_inv_place]}? No consta|No {[read_inv_place]} is listed",
        ),
        *stock.hints,
    ]
    note = '""'
    for test, text in reversed(notes):
        note = f"IF({test},{plan.say(text) or quote(text)},{note})"
    return note


def _row_formulas(plan: Plan, rows: Rows, stock: Stock) -> None:
    def listed(column: str) -> str:
        return f"INDEX(col_{stock.table}_{column},[row_found])"

    used, count = '[read_inv_item]<>""', 'IF([read_inv_quantity]="",1,N([read_inv_quantity]))'
    second = (
        f"IF([row_found]<0,N(INDEX(col_{stock.second_table}_weight,-[row_found])),0)" if stock.second_table else "0"
    )
    each = f'IF([read_inv_weight]<>"",N([read_inv_weight]),IF([row_found]>0,N({listed("weight")}),{second}))'
    rows.formula(5, "row_total", f"ROUND({count}*{each},4)", "cell", used)
    rows.formula(6, "row_note", _note(plan, stock), "cell_warning")
    # Armour counts while it is worn, and a container while it is not itself stowed elsewhere.
    in_use = f'OR([read_inv_place]="",[read_inv_place]={plan.word(Place.CARRIED)},[read_inv_place]={listed("kind")})'
    rows.helper("row_role", f'IF(AND({count}>0,{in_use}),{listed("kind")}&"","")', "[row_found]>0")
    value = f"{count}*N({listed('holds')})"
    if stock.has_ac:
        value = f"IF(ISNUMBER({listed('ac')}),{listed('ac')},{value})"
        value = f"IF(AND([row_role]={plan.word(ItemKind.ARMOUR)},ISBLANK({listed('ac')})),rule_unarmoured_ac,{value})"
    rows.helper("row_value", f'IF([row_role]="",0,{value})')


def lay_out(plan: Plan, workings: Workings, stock: Stock, summary: str) -> None:
    page = plan.page("Inventario|Inventory", [30, 10, 13, 13, 11, 31])
    form, unit = Form(plan, page, workings), stock.unit
    form.title("Inventario|Inventory")
    form.reason("show_inventory_summary", summary)
    hint = (
        "Elige o escribe un objeto. En blanco: cantidad 1, peso del catálogo, y lo llevas encima."
        "|Pick or type an item. Left blank: quantity 1, the catalogue's weight, and carried."
    )
    status(form, "show_inventory_status", plan.say(hint))
    page.frozen_rows = form.row
    page.heights[form.row] = 30
    form.headers(
        "Objeto|Item", "Cantidad|Quantity", f"Peso propio ({unit} por unidad)|Own weight ({unit} each)",
        "Lugar|Place", f"Total ({unit})", "Aviso|Warning",
    )  # fmt: skip
    rows = Rows(form, "inventory", ROWS)
    plan.item_tables = [table for table in (stock.table, stock.second_table) if table]
    rows.helper("row_found", _found(stock))
    items = rows.input(1, "inv_item", Name(stock.table), "input_text", _item_reader(stock))
    message = "Elige un objeto, o escribe otro y pon su peso.|Pick an item, or type another and give its weight."
    page.validations.append((items, Dropdown(f"col_{stock.table}_name", plan.text(message), loose=True)))
    rows.input(2, "inv_quantity", AMOUNT)
    rows.input(3, "inv_weight", stock.weight)
    rows.input(4, "inv_place", PLACE)
    _row_formulas(plan, rows, stock)
    rows.watch_lost_formulas(INPUTS[:3], "row_found")
    plan.watched["inventory"] = list(SPANS.values())  # under the quantities there may be a total
    for span, column in SPANS.items():
        area = plan.names[column].area
        plan.name(span, Named(area._replace(top=area.top - 1, bottom=area.bottom + WATCHED_ROWS)))
    outside = "MAX(0,COUNTA(span_item)-COUNTA(inv_item)-1,COUNTA(span_weight)-COUNTA(inv_weight)-1)"
    broken = f"COUNTIF(row_note,{plan.say(_WAS_CUT)})+IF(ISERROR(SUM(row_total)),1,0)"
    workings.problems += [(outside, page.title), (broken, page.title)]


def weigh(plan: Plan, workings: Workings, stock: Stock) -> str:
    """Adds the steps that weigh each place. Returns the formula for what the character carries."""
    carried, stored = ("+".join(f"calc_{coin.name.lower()}{end}" for coin in stock.coins) for end in ("", "_stored"))
    workings.step(
        "calc_purse", "Peso de las monedas encima|Weight of carried coins", f"({carried})*{stock.coin_weight}"
    )
    workings.step(
        "calc_hoard", "Peso de las monedas guardadas|Weight of stored coins", f"({stored})*{stock.coin_weight}"
    )
    for place in (Place.BACKPACK, Place.SACK, Place.MOUNT, Place.LEFT):
        word = plan.word(place)
        listed = f'SUMIFS(row_total,read_inv_place,{word},row_role,"<>{place.text(plan.lang)}")'
        label = f"Peso en: {place.text('es')}|Weight in: {place.text('en')}"
        workings.step(
            f"calc_in_{place.name.lower()}", label, f"ROUND({listed}+IF(calc_stored_place={word},calc_hoard,0),3)"
        )
    missing = {place: f"COUNTIF(row_role,{plan.word(kind)})=0" for place, kind in CONTAINERS.values()}
    missing |= {Place.MOUNT: stock.no_mount} if stock.no_mount else {}
    places = "&".join(f'IF({test},{plan.word(place)}&";","")' for place, test in missing.items())
    workings.step("calc_missing_places", "Lugares que no constan|Places not listed", f'";"&{places}')
    away = ["calc_in_mount", "calc_in_left"]
    for name, (place, kind) in CONTAINERS.items():
        label = f"Con su contenido: {place.text('es')}|With its contents: {place.text('en')}"
        workings.step(f"calc_whole_{name}", label, f"calc_in_{name}+SUMIF(row_role,{plan.word(kind)},row_total)")
        away.append(f"IF(calc_{name}_dropped,calc_whole_{name},0)")
    return f"MAX(0,ROUND(SUM(row_total)+calc_purse+calc_hoard-{'-'.join(away)},3))"


def containers(form: Form, stock: Stock) -> None:
    plan, unit = form.plan, stock.unit
    form.heading("Contenedores|Containers")
    form.headers(
        "", f"Lleva ({unit})|Holds ({unit})", f"Caben ({unit})|Capacity ({unit})", "Capacidad propia|Own capacity",
        "¿Soltado?|Dropped?", "Estado|State",
    )  # fmt: skip
    for name, (place, kind) in CONTAINERS.items():
        es, en = place.text("es"), place.text("en")
        form.label(1, f"{es.capitalize()}|{en.capitalize()}", "row_label")
        form.cell(2, f"out_{name}_contents", f"calc_in_{name}")
        own, listed, size = (
            f"calc_{name}_capacity",
            f"SUMIF(row_role,{plan.word(kind)},row_value)",
            f"out_{name}_capacity",
        )
        form.cell(3, size, f'IF({own}>0,{own},IF({listed}>0,{listed},"–"))')
        form.input(4, f"pc_{name}_capacity", f"Capacidad: {es}|Capacity: {en}", stock.weight, above=False)
        form.input(5, f"pc_{name}_dropped", f"Soltado: {es}|Dropped: {en}", YES_NO, "FALSE", above=False)
        over = f"IF(calc_in_{name}>{size},{plan.say('¡No cabe!|Overfull!')},{plan.say('cabe|fits')})"
        state = f"IF(ISNUMBER({size}),{over},{plan.say('¿capacidad?|capacity?')})"
        state = f'IF(calc_{name}_dropped,{plan.say("no pesa|not carried")},IF(calc_in_{name}=0,"–",{state}))'
        form.cell(6, f"show_{name}_state", state)
        too_full = f"AND(ISNUMBER({size}),calc_in_{name}>{size})"
        form.page.highlights.append((form.page.area(form.row, 6), too_full, "bad"))
        form.skip()


def coins(form: Form, stock: Stock) -> None:
    plan = form.plan
    form.heading("Monedas|Coins")
    form.headers("", *(coin.text(plan.lang).capitalize() for coin in stock.coins))
    for end, es, en in (("", "Encima", "Carried"), ("_stored", "Guardadas", "Stored")):
        form.label(1, f"{es}|{en}", "row_label")
        for column, coin in enumerate(stock.coins, 2):
            label = f"Monedas de {coin.text('es')} {es.lower()}|{en} {coin.text('en')} coins"
            form.input(column, f"pc_{coin.name.lower()}{end}", label, WHOLE, above=False)
        form.skip()
    form.label(1, "Guardadas en|Stored in", "row_label")
    form.input(
        2, "pc_stored_place", "Lugar de las monedas|Place of the coins", PLACE, plan.word(Place.LEFT), above=False
    )
    hint = "En blanco: se quedan en casa y no pesan.|Left blank: they stay at home and weigh nothing."
    form.label(3, hint, "reason")
    form.skip()
