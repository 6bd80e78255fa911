"""Tells what a column of a home-made list is for, from its heading in either language."""

from xlrules.rules.text import words_of

# By itself, "name" may as well be a label that stands beside the list.
_SURE_ITEM = {"objeto", "articulo", "cosa", "item", "object", "thing"}
_ITEM = _SURE_ITEM | {"nombre", "equipo", "inventario", "name", "gear", "equipment", "inventory"}
_QUANTITY = {"cantidad", "cant", "ctd", "uds", "unidades", "numero", "num", "no", "quantity", "qty", "number"}
_WEIGHT = {"peso", "carga", "impedimenta", "weight", "wt", "encumbrance", "enc", "cn", "kg", "lb", "lbs"}
_MONEY = {"moneda", "dinero", "metal", "coin", "money", "currency"}
_PLACE = {"donde", "lugar", "sitio", "ubicacion", "where", "place", "location"}
_REMARK = {"nota", "comentario", "observaciones", "tipo", "categoria", "note", "comment", "remark", "type", "category"}
_WORTH = {"valor", "precio", "coste", "total", "value", "price", "cost"}
_DETAIL = _QUANTITY | _WEIGHT | _PLACE | _REMARK | _WORTH


def _has(words: list[str], among: set[str]) -> bool:
    return any(word in among or word.removesuffix("s") in among for word in words)


def heads_items(heading: str) -> bool:
    words = words_of(heading)
    return _has(words, _ITEM) and not _has(words, _DETAIL)


def surely_heads_items(heading: str) -> bool:
    return heads_items(heading) and _has(words_of(heading), _SURE_ITEM)


def may_head_items(heading: str) -> bool:
    """Whether a heading is not known to be that of a detail, such as a place or a price."""
    return not _has(words_of(heading)[:1], _DETAIL)


def heads_quantities(heading: str) -> bool:
    return not _QUANTITY.isdisjoint(words_of(heading)[:1])


def heads_weights(heading: str) -> bool:
    return not _WEIGHT.isdisjoint(words_of(heading))


def heads_money(heading: str) -> bool:
    return _has(words_of(heading)[:1], _MONEY)
