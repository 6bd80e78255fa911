"""Writes every generated file: the catalogue, the upcoming format, the templates, the reference and the type stub.

python -m tests.tools.regenerate
"""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from tests.tools import catalogue
from tests.tools.freezing import editions_as_text
from xlrules.character.create import blank_sheet
from xlrules.character.formats import UPCOMING, frozen_file, todays, todays_number
from xlrules.games import GAMES, RULESET, in_display_order
from xlrules.jobs.calc import calculate_formula
from xlrules.layout.format import EDITIONS, EVERY_GAME, Design
from xlrules.locale import LANGUAGES
from xlrules.rules.arguments import REQUIRED, Choice, Goods, Name, Total, YesNo
from xlrules.rules.rule import Parameter, Rule

ROOT = Path(__file__).parents[2]

_REFERENCE = """\
# Functions

<!-- Generated from the catalogue by: python -m tests.tools.regenerate -->

Each function works in a cell ([where](excel.md#what-works-where)), in `xlrules calc`, and in Python. The examples use
commas, where Spanish Excel wants `;`. Their figures are the defaults, which Python always uses. In a workbook, its own
rules tab wins.

```python
>>> from xlrules import SPEED, RuleError
>>> SPEED(660, strength=18)
120
>>> try:
...     SPEED("1.200")
... except RuleError as error:
...     print(error.code, error)
#VALUE! SPEED, weight: "1.200" is ambiguous: type 1200, or the decimal as a number

```

## Give arguments and read results

- An omitted or skipped argument and a blank cell all mean the default. A blank weight is 0, and a blank armour or
  load is none. Any other blank required argument is `#VALUE!`.
- Names match in Spanish or English, whatever their case, accents or spacing. So do plurals, the everyday names
  in the table of other names, and a name with +1 or -1. A thing may have [more words](player.md) too.
- Yes and no are TRUE/FALSE, 1/0, sí/si/yes/x and no, or VERDADERO/FALSO.
- Text is read as a number where it is clear: `"660 cn"`, `"2,5"`, `"66 lb"`, a typographic minus. `"1.200"` and
  `"1,200"` are ambiguous, and give `#VALUE!`. A pound is 0.45 kg in Cyclopedia and 0.5 kg in Sombra.
- Bad input is an error, never a plausible number: `#VALUE!` for the wrong kind of value, `#NUM!` out of range (past
  a thousand million, or a fraction for a whole number), `#N/A` for a name in no table. An error argument is passed on.
- Text results are in the workbook's language, Spanish by default. In English, loads are none, light, medium, heavy
  and overloaded; sleep is rested, check and fatigued; states are intact, damaged, disabled and destroyed.
"""
# The topic of the functions in each module of a game. A module that is not listed is a topic by its own name.
_TOPICS = {
    "cyclopedia.movement": "load, movement and gear",
    "cyclopedia.goods": "load, movement and gear",
    "cyclopedia.classes": "classes and levels",
    "cyclopedia.traits": "classes and levels",
    "sombra.armour": "armour, load, skills and sleep",
    "sombra.skills": "armour, load, skills and sleep",
    "sombra.sleep": "armour, load, skills and sleep",
    "sombra.objects": "objects, weapons and gear",
    "sombra.weapons": "objects, weapons and gear",
    "sombra.goods": "objects, weapons and gear",
}
_STUB = """\
# Generated from the catalogue by: python -m tests.tools.regenerate
from collections.abc import Iterable
from typing import TypeAlias

from xlrules.rules.values import RuleError as RuleError

_Value: TypeAlias = float | str | None
_Range: TypeAlias = _Value | Iterable[_Range]

__version__: str
"""


def _topic(rule: Rule) -> str:
    module = rule.function.__module__.removeprefix("xlrules.games.")
    game, _, name = module.partition(".")
    return f"{GAMES[game].name}: {_TOPICS.get(module, name)}"


def _function_row(rule: Rule) -> str:
    value = calculate_formula(rule.example, RULESET.defaults())[0]
    shown = f"{value:g}" if isinstance(value, float) else value
    return f"| `{rule.signature.text('en')}` | {rule.help.english} | `={rule.example}` gives `{shown}` |\n"


def _argument_lines(rules: list[Rule]) -> Iterator[str]:
    """Explains each argument once. Where a name has several meanings, all but the commonest say whose they are."""
    users: dict[str, dict[str, list[str]]] = {}
    for rule in rules:
        for parameter in rule.parameters:
            users.setdefault(parameter.name, {}).setdefault(parameter.help.english, []).append(f"`{rule.name}`")
    for name, meanings in users.items():
        commonest, *others = sorted(meanings, key=lambda meaning: -len(meanings[meaning]))
        yield f"- `{name}`: {commonest}\n"
        yield from (f"  In {', '.join(meanings[meaning])}: {meaning}\n" for meaning in others)


def reference() -> str:
    topics: dict[str, list[Rule]] = {}
    for rule in in_display_order():
        topics.setdefault(_topic(rule), []).append(rule)
    sections = [_REFERENCE]
    for topic, rules in sorted(topics.items(), key=lambda item: item[0].partition(":")[0]):
        table = "| Function | Gives | Example |\n| --- | --- | --- |\n" + "".join(map(_function_row, rules))
        sections += [f"## {topic}\n", table, "".join(_argument_lines(rules))]
    return "\n".join(sections)


def _typed(parameter: Parameter) -> str:
    kind = parameter.kind
    accepted = "bool | float | str" if isinstance(kind, YesNo) else "float | str"
    if isinstance(kind, Choice | Goods) or (isinstance(kind, Name) and not kind.number):
        accepted = "str"
    accepted += "" if parameter.blank is REQUIRED else " | None"
    return f"{parameter.name}: {'_Range' if isinstance(kind, Total) else accepted}{' = None' * parameter.optional}"


def _declaration(rule: Rule) -> str:
    returns = "float" if rule.function.__annotations__["return"] is float else "str"
    return (
        f'\ndef {rule.name}({", ".join(map(_typed, rule.parameters))}) -> {returns}:\n    """{rule.help.english}"""\n'
    )


def texts() -> Iterator[tuple[Path, str]]:
    yield ROOT / "docs" / "functions.md", reference()
    yield ROOT / "xlrules" / "__init__.pyi", _STUB + "".join(map(_declaration, in_display_order()))


def upcoming_formats() -> Iterator[tuple[Path, str | None]]:
    """Today's layout, frozen wherever it differs from every released format. None where no file is needed."""
    attachable = [game for game in GAMES if GAMES[game].play.lay_out_results]
    kinds = [*product([*GAMES, EVERY_GAME], [False]), *product(attachable, [True])]
    for (game, attached), lang in product(kinds, LANGUAGES):
        # The functions alone come in no portable edition.
        made = [Design(game, lang, edition, attached) for edition in EDITIONS if game in GAMES or edition != "portable"]
        editions = {design.edition: todays(design) for design in made if todays_number(design) == UPCOMING}
        yield frozen_file(UPCOMING, made[0]), editions_as_text(editions) if editions else None


def templates() -> Iterator[tuple[Path, bytes]]:
    for game, lang, edition in product(GAMES, LANGUAGES, ("portable", "lambda")):
        name = f"{game}-{lang}{'' if edition == 'portable' else '-' + edition}.xlsx"
        yield ROOT / "templates" / name, blank_sheet(game, lang, edition)


if __name__ == "__main__":
    for path, data in catalogue.files():
        path.write_bytes(data)
    for path, text in (*texts(), *upcoming_formats()):
        if text is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
    for path, data in templates():
        path.write_bytes(data)
