"""Finds copies of a sheet's own tabs. They look alive, but nothing that is typed on them counts."""

from collections.abc import Iterator

from xlrules.campaign.findings import Finding
from xlrules.campaign.locate import own_tabs, shows_page
from xlrules.sheets.plan import Plan
from xlrules.workbook.book import Book


def copied_tabs(book: Book, plan: Plan) -> Iterator[Finding]:
    for tab in own_tabs(book, plan):
        formulas = len(book.tabs[tab].cells.formulas)
        for page in plan.pages:
            planned = sum(plan.areas[name].size for name in plan.formulas if plan.areas[name].tab == page.number)
            # One that was pasted as values is only a record.
            if formulas > planned / 2 > 0 and shows_page(book, page, tab):
                problem = f"this tab is a copy of {page.title}, so what is typed on it does not count"
                remedy = (
                    "give a second character a file of their own, with xlrules new, and then delete this tab; "
                    "to keep it as a record, paste it over itself as values"
                )
                yield Finding(book.label((tab, 1, 1)), problem, remedy)
                break
