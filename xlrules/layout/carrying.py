"""The containers and the coins, on the first tab, and the steps that weigh them with the inventory."""

from xlrules.layout.form import DASH, WHOLE, YES_NO, Fixed, Form, Highlight, Input, Item, Result, Workings
from xlrules.layout.inventory import Equipment
from xlrules.layout.plan import Plan
from xlrules.locale import tr
from xlrules.rules.arguments import Choice
from xlrules.rules.words import CONTAINERS, ItemKind, Place


def weigh(plan: Plan, workings: Workings, equipment: Equipment) -> str:
    """Adds the steps that weigh each place. Returns the formula for what the character carries."""
    carried, stored = ("+".join(f"calc_{coin.id}{end}" for coin in equipment.coins) for end in ("", "_stored"))
    workings.step("calc_purse", tr("Weight of carried coins"), f"({carried})*{equipment.coin_weight}")
    workings.step("calc_hoard", tr("Weight of stored coins"), f"({stored})*{equipment.coin_weight}")
    for place in (Place.BACKPACK, Place.SACK, Place.MOUNT, Place.LEFT):
        listed = f'SUMIFS(row_total,read_inv_place,{plan.word(place)},row_role,"<>{plan.text(place)}")'
        weight = f"ROUND({listed}+IF(calc_stored_place={plan.word(place)},calc_hoard,0),3)"
        workings.step(f"calc_in_{place.id}", tr("Weight in: {place}", place=place), weight)
    missing = {place: f"COUNTIF(row_role,{plan.word(kind)})=0" for place, kind in CONTAINERS.items()}
    if equipment.no_mount:
        missing[Place.MOUNT] = equipment.no_mount
    places = "&".join(f'IF({test},{plan.word(place)}&";","")' for place, test in missing.items())
    workings.step("calc_missing_places", tr("Places not listed"), f'";"&{places}')
    away = ["calc_in_mount", "calc_in_left"]
    for place, kind in CONTAINERS.items():
        whole = f"calc_in_{place.id}+SUMIF(row_role,{plan.word(kind)},row_total)"
        workings.step(f"calc_whole_{place.id}", tr("With its contents: {place}", place=place), whole)
        away.append(f"IF(calc_{place.id}_dropped,calc_whole_{place.id},0)")
    return f"MAX(0,ROUND(SUM(row_total)+calc_purse+calc_hoard-{'-'.join(away)},3))"


def _container(form: Form, equipment: Equipment, place: Place, kind: ItemKind) -> None:
    plan, id = form.plan, place.id
    contents, own, capacity = f"calc_in_{id}", f"calc_{id}_capacity", f"out_{id}_capacity"
    listed = f"SUMIF(row_role,{plan.word(kind)},row_value)"
    fits = f"IF({contents}>{capacity},{plan.say(tr('Overfull!'))},{plan.say(tr('fits'))})"
    in_use = f"IF({contents}=0,{DASH},IF(ISNUMBER({capacity}),{fits},{plan.say(tr('capacity?'))}))"
    form.row(
        Fixed(plan.capitalised(place), "row_label"),
        Result(f"out_{id}_contents", contents),
        Result(capacity, f"IF({own}>0,{own},IF({listed}>0,{listed},{DASH}))"),
        Input(f"pc_{id}_capacity", tr("Capacity: {place}", place=place), equipment.weight),
        Input(f"pc_{id}_dropped", tr("Dropped: {place}", place=place), YES_NO, "FALSE"),
        Result(
            f"show_{id}_state",
            f"IF(calc_{id}_dropped,{plan.say(tr('not carried'))},{in_use})",
            highlight=Highlight(f"AND(ISNUMBER({capacity}),{contents}>{capacity})"),
        ),
    )


def containers(form: Form, equipment: Equipment) -> None:
    form.heading(tr("Containers"))
    holds, capacity = tr("Holds ({unit})", unit=equipment.unit), tr("Capacity ({unit})", unit=equipment.unit)
    form.headers("", holds, capacity, tr("Own capacity"), tr("Dropped?"), tr("State"))
    for place, kind in CONTAINERS.items():
        _container(form, equipment, place, kind)


def coins(form: Form, equipment: Equipment, total: Result | None = None) -> None:
    """`total` goes at the end of the last row."""
    plan = form.plan
    carried = [Input(f"pc_{c.id}", tr("Carried {metal} coins", metal=c), WHOLE) for c in equipment.coins]
    stored = [Input(f"pc_{c.id}_stored", tr("Stored {metal} coins", metal=c), WHOLE) for c in equipment.coins]
    form.heading(tr("Coins"))
    form.headers("", *map(plan.capitalised, equipment.coins))
    form.row(Fixed(tr("Carried"), "row_label"), *carried)
    form.row(Fixed(tr("Stored"), "row_label"), *stored)
    form.row(
        Fixed(tr("Stored in"), "row_label"),
        Input("pc_stored_place", tr("Place of the coins"), Choice(Place), plan.word(Place.LEFT)),
        Fixed(tr("Left blank: they stay at home and weigh nothing."), "reason"),
        Item(columns=2),
        total or Item(),
    )
