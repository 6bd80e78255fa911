"""The whole plan of each kind of workbook."""

from functools import cache

from xlrules.games import RULESET
from xlrules.layout import common, cyclopedia, rules_tab, sombra, workings
from xlrules.layout.form import Workings
from xlrules.layout.plan import Plan
from xlrules.rules.rulebook import Rulebook

_GAMES = {"cyclopedia": (cyclopedia.lay_out, cyclopedia.HELP), "sombra": (sombra.lay_out, sombra.HELP)}


def plan_with(game: str, lang: str, edition: str, rules: Rulebook, without: frozenset[str] = frozenset()) -> Plan:
    """A character sheet, or for BOTH_GAMES the one tab that an attached workbook gets."""
    plan = Plan(game, lang, edition, without)
    if game == rules_tab.BOTH_GAMES:
        rules_tab.lay_out(plan, rules, "Reglas xlrules|xlrules rules")
        return plan
    steps = Workings(plan)
    lay_out, topics = _GAMES[game]
    lay_out(plan, steps)
    rules_tab.lay_out(plan, rules)
    steps.problems.append((rules_tab.fault_count(game), plan.pages[-1].title))
    common.help_tab(plan, steps, topics)
    workings.lay_out(steps)
    return plan


@cache
def plan_of(game: str, lang: str, edition: str, without: frozenset[str] = frozenset()) -> Plan:
    return plan_with(game, lang, edition, RULESET.defaults(lang), without)
