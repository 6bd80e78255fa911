"""Formulas that read a line of an inventory, step for step as `rules/goods.py` does."""

from collections.abc import Iterable, Mapping

from xlrules.formula.naming import (
    StepReference,
    after,
    before,
    first_of,
    has,
    replaced,
    row_of_key,
    sign_in,
    stems,
    whole_keys,
)
from xlrules.formula.numerals import has_role, numeral_steps, of_kind, too_many
from xlrules.formula.terms import quote
from xlrules.rules.goods import EACH, IN_ALL, METALS, MOST_OF_A_SINGULAR, Stock, Unclear
from xlrules.rules.numerals import CONTENTS, COUNT, FACTORS, FOOT, LENGTH, TIME, WORTH, NumberRole
from xlrules.rules.phrases import Flag
from xlrules.rules.schema import TableSpec
from xlrules.rules.words import CONTAINERS, ItemKind, Measure, Word


def _is_any(text: str, words: Iterable[Word]) -> str:
    """Writes the test for a cell of a table having one of these words, in either language."""
    return has(f'";"&LOWER({text})&";"', quote(f";{';'.join(each for word in words for each in word.translations)};"))


class LineFormulas:
    """The formulas about one line, which rest on the steps of `naming.recognition`."""

    def __init__(self, stock: Stock, tables: Mapping[str, TableSpec], step: StepReference) -> None:
        self._stock, self._step, self._first = stock, step, tables[stock.catalogues[0]]

    def listed(self, column: str, otherwise: str) -> str:
        """Writes a formula for an entry of the line's row, in whichever catalogue has it."""
        found, (first, *others) = self._step("found"), self._stock.catalogues
        for other in others:
            otherwise = f"IF({found}<0,INDEX(col_{other}_{column},-{found}),{otherwise})"
        return f"IF({found}>0,INDEX(col_{first}_{column},{found}),{otherwise})"

    def of_inner(self, column: str) -> str:
        return f"INDEX(col_{self._first.id}_{column},{self._step('inner')})"

    def of_unit(self, column: str) -> str:
        return f"INDEX(col_{self._stock.units}_{column},{self._step('unit')})"

    def _is_of_kind(self, *kinds: ItemKind) -> str:
        found = self._step("found")
        is_armour = f"{found}<0" if ItemKind.ARMOUR in kinds else "FALSE"
        return f"IF({found}>0,{_is_any(f'INDEX(col_{self._first.id}_kind,{found})', kinds)},{is_armour})"

    def is_measured_in(self, *measures: Measure) -> str:
        return f"IF({self._step('unit')}>0,{_is_any(self.of_unit('measure'), measures)},FALSE)"

    def row_called(self, words: str) -> str:
        """Writes a formula for the row of the first catalogue that has these words as its whole name, or 0."""
        return row_of_key([self._first], self._key_of(words))

    def _key_of(self, words: str) -> str:
        return f'IF({words}="","",{first_of([*whole_keys([self._first], stems(words)), quote("")])})'

    def _figure(self, kind: str, otherwise: str) -> str:
        return of_kind(self._step, kind, "figure", otherwise)

    def _in_units(self, kind: str, size: str) -> str:
        factor = "1"
        for role in (role for role in FACTORS if role.kind == kind):
            factor = f"IF({has_role(self._step, role)},{FACTORS[role]},{factor})"
        return f"IF({has_role(self._step, kind)},{self._figure(kind, '0')}*{factor}/({size}),1)"

    def _amount(self) -> str:
        size = f"N({self.of_unit('amount')})"
        in_days = f"IF({self.is_measured_in(Measure.DAYS)},{self._in_units(TIME, size)},1)"
        in_feet = f"IF({self.is_measured_in(Measure.FEET)},{self._in_units(LENGTH, f'{size}*{FOOT}')},{in_days})"
        return f"IF({self._step('unit')}>0,IF({size}>0,{in_feet},1),1)"

    @property
    def inner_count(self) -> str:
        # What has no number has the figure -1.
        return f"IF({self._step('inner')}>0,ABS({self._figure(CONTENTS, '0')}),0)"

    @property
    def _is_nameless(self) -> str:
        return f'TRIM({self._step("name")})=""'

    @property
    def _shared_among(self) -> str:
        return f"IF({has(quote(IN_ALL), self._step('body'))},MAX(1,{self._step('count')}),1)"

    def _coins(self) -> str:
        is_held = f'LEFT({of_kind(self._step, WORTH, "tail", quote(""))})="{Flag.WITH.value}"'
        are_coins = f"OR({self._is_of_kind(*CONTAINERS.values())},{self._is_nameless},{is_held})"
        return f"IF({are_coins},{self._figure(WORTH, '0')}/{self._shared_among},0)"

    def _value(self) -> str:
        worth, table = "1", self._stock.coins
        for role, metal in METALS.items():
            rows = [f"MATCH({quote(text)},col_{table}_coin,0)" for text in metal.translations]
            worth = f"IF({has_role(self._step, role)},INDEX(col_{table}_gold,{first_of(rows)}),{worth})"
        return f"{self._figure(WORTH, '0')}*{worth}/{self._shared_among}"

    @property
    def is_listed_name(self) -> str:
        step = self._step
        pattern = '";"&' + replaced(step("name"), [(" ", "")]) + '&";"'
        return f'OR({step("whole")}<>"",{has(pattern, step("key"))})'

    def _is_no_count(self) -> str:
        step, others = self._step, (each for each in Measure if each is not Measure.DAYS)
        is_bare, are_portions = has_role(step, NumberRole.BARE), has_role(step, NumberRole.PORTIONS)
        reasons = [
            self._is_of_kind(ItemKind.ARMOUR, ItemKind.SHIELD),
            self.is_measured_in(*others),
            f"AND({step('count')}>{MOST_OF_A_SINGULAR},NOT(OR({has(quote('s '), step('phrase'))},{are_portions})))",
            f"AND({is_bare},NOT({self.is_listed_name}))",
            f"AND({are_portions},{self._is_of_kind(*CONTAINERS.values())})",
        ]
        are_pieces = f"AND({step('count')}>1,{self.is_measured_in(Measure.PIECES)})"
        is_alone = f"OR({has_role(step, NumberRole.BRACKETED)},{is_bare},{are_portions})"
        return f"IF({is_alone},OR({','.join(reasons)}),{are_pieces})"

    def _has_a_stray_sign(self) -> str:
        body, protects = self._step("body"), self._is_of_kind(ItemKind.ARMOUR, ItemKind.SHIELD)
        return f'IF({self._step("plus")}=0,IFERROR(OR({sign_in(body)}<FIND("|",{body}),{protects}),FALSE),FALSE)'

    def _has_unweighed_contents(self) -> str:
        step = self._step
        is_a_thing = f"AND({row_of_key([self._first], step('inner_key'))}>0,NOT({has_role(step, WORTH)}))"
        is_filled = f"OR({self._is_of_kind(*CONTAINERS.values())},{is_a_thing})"
        is_gear = _is_any(self.of_inner("kind"), [ItemKind.GEAR])
        is_no_gear = f"OR({step('inner')}={step('found')},{step('coins')}>0,NOT({is_gear}))"
        unweighed = f"IF({step('inner')}>0,{is_no_gear},{has_role(step, NumberRole.CONTENTS)})"
        return f"IF({has_role(step, NumberRole.DESCRIPTION)},{is_filled},{unweighed})"

    def _may_be_of_all(self) -> str:
        step, body = self._step, self._step("body")
        leads = f'AND(LEFT({body})="#",{step("role1")}<>{quote(NumberRole.COUNT.value)})'
        is_each = f"OR({','.join(has(quote(sign), body) for sign in EACH)},{leads})"
        weighs_more = f"OR({step('amount')}<>1,{step('inner')}>0)"
        unsaid = f"AND(OR({weighs_more},{step('value')}>0),NOT({is_each}))"
        return f"IF({step('count')}>1,IF({has(quote(IN_ALL), body)},{weighs_more},{unsaid}),FALSE)"

    def _doubt(self) -> str:
        step = self._step
        first, second = (f"LEFT({step(name)})" for name in ("role1", "role2"))
        is_twice = f"AND({first}={second},NOT({has(first, quote('-.'))}))"
        unclear = [too_many(step("body")), is_twice, has_role(step, NumberRole.UNCLEAR)]
        unclear.append(f"AND({has_role(step, TIME)},NOT({self.is_measured_in(Measure.DAYS)}))")
        unclear += [self._is_no_count(), self._has_a_stray_sign()]
        doubt = f"IF({self._may_be_of_all()},{Unclear.EACH_OR_ALL:d},0)"
        doubt = f"IF({self._has_unweighed_contents()},{Unclear.TWO_THINGS:d},{doubt})"
        doubt = f"IF(OR({','.join(unclear)}),{Unclear.NUMBER:d},{doubt})"
        is_plural_gear = f"AND({self._is_of_kind(ItemKind.GEAR)},{has(quote('s '), step('phrase'))})"
        doubt = f'IF(OR({step("body")}="",{step("whole")}<>""),0,{doubt})'
        return f"IF(IF({step('plus')}<0,{is_plural_gear},FALSE),{Unclear.NUMBER:d},{doubt})"

    def steps(self) -> dict[str, str]:
        """Writes the steps in their order. From `count` on they are as in `rules.goods.Line`, with 0 for None."""
        step, units = self._step, self._stock.units
        inside = f"TRIM({before('|', replaced(after(' ', of_kind(step, CONTENTS, 'tail', quote(''))), [('#', '|')]))})"
        unit = first_of([f"MATCH({self.listed('name', 'NA()')},col_{units}_{each},0)" for each in ("name", "alias")])
        return numeral_steps(step) | {
            "unit": f"IF({step('found')}=0,0,IFERROR({unit},0))",
            "inner_key": f'IF({has_role(step, CONTENTS)},{self._key_of(inside)},"")',
            "inner": f"IF({has_role(step, NumberRole.CONTENTS)},{row_of_key([self._first], step('inner_key'))},0)",
            "count": self._figure(COUNT, "1"),
            "amount": self._amount(),
            "coins": f"IF({has_role(step, WORTH)},{self._coins()},0)",
            "value": f"IF({has_role(step, WORTH)},{self._value()},0)",
            "doubt": self._doubt(),
        }

    @property
    def has_a_weight(self) -> str:
        are_coins = f"AND({self._step('coins')}>0,{self._is_nameless})"
        return f"IF({self._step('found')}=0,{are_coins},ISNUMBER({self.listed('weight', 'NA()')}))"

    @property
    def missiles(self) -> str:
        """The row of the missiles that its own weight includes, or 0."""
        included = f"IF(N({self.of_unit('amount')})>0,{self.row_called(self.of_unit('measure'))},0)"
        return f"IF({self._step('unit')}>0,{included},0)"

    def weight(self, inner_count: str) -> str:
        """Writes a formula for what one of its things weighs, with so many of its contents."""
        step = self._step
        inside = f"IF({step('inner')}>0,{inner_count}*N({self.of_inner('weight')}),0)"
        coins = f"{step('coins')}*rule_{self._stock.coin_weight}"
        return f"{step('amount')}*N({self.listed('weight', '0')})+{inside}+{coins}"

    @property
    def whole_weight(self) -> str:
        """The formula for what the line weighs when it stands alone, or an error if nothing tells."""
        step = self._step
        included = f"IF({self.missiles}={step('inner')},N({self.of_unit('amount')}),0)"
        weight = self.weight(f"MAX(0,{self.inner_count}-{included})")
        return f"IF({self.has_a_weight},ROUND({step('count')}*({weight}),4),NA())"

    def _listed_price(self, name: str) -> str:
        table = self._stock.prices
        rows = [f"MATCH({name},col_{table}_{column},0)" for column in ("name", "alias")]
        return f"INDEX(col_{table}_gold,{first_of(rows)})"

    @property
    def whole_price(self) -> str:
        """The formula for what the line costs, or an error if nothing tells."""
        step = self._step
        inside = f"IF({step('inner')}>0,{self.inner_count}*{self._listed_price(self.of_inner('name'))},0)"
        listed = f"{step('amount')}*{self._listed_price(self.listed('name', 'NA()'))}+{inside}"
        ordinary = f"IF(AND({step('plus')}=0,{self.is_listed_name}),{listed},NA())"
        return f"ROUND({step('count')}*IF({step('value')}>0,{step('value')},{ordinary}),4)"
