"""What a GM does with the rules of the campaign in the folder `p`."""

from tests.support.jobs import plan, plan_and_commit
from xlrules.jobs.house_rules.edits import RowEdit, RuleEdits
from xlrules.jobs.house_rules.job import HouseRulesRequest, plan_house_rules
from xlrules.jobs.house_rules.listing import RulesListingRequest, plan_rules_listing
from xlrules.locale import spelled

NO_EDITS = RuleEdits()


def typed(table, row, **cells):
    return RuleEdits(tables={table: {row: RowEdit(cells)}})


def listed(edits=NO_EDITS, game="cyclopedia", lang="en"):
    return plan(plan_rules_listing, RulesListingRequest(lang, game, edits), "p").result


def row_of(listing, table, key):
    [row] = [row for row in listing.tables[table].rows if row.key == key]
    return row


def box_of(listing, setting):
    [box] = [each.box for each in listing.settings if each.id == setting]
    return box


def tried(edits, game="cyclopedia", lang="en"):
    return plan(plan_house_rules, HouseRulesRequest(lang, game, edits), "p")


def send(edits=NO_EDITS, game="cyclopedia", lang="en", **options):
    return plan_and_commit(plan_house_rules, HouseRulesRequest(lang, game, edits, True, **options), "p").proposal


def moves(movements):
    """Gives each character's figures that move, in English."""
    return {
        who.name: {spelled(label, "en"): (spelled(old, "en"), spelled(new, "en")) for label, old, new in who.figures}
        for who in movements.movers
    }
