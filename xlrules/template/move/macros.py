"""Gives the moved sheet the template's macros, and keeps the player's."""

from collections.abc import Mapping

from xlrules.hosts.xlwings.macros import Module, modules_of, with_modules
from xlrules.locale import tr
from xlrules.template.move.survey import Survey
from xlrules.workbook.limits import Refused
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.macros import code_name, macros_of, set_code_name, set_macros


def _check_procedures(own: list[Module], wanted: list[Module]) -> None:
    """Refuses two procedures of one name, since neither would then run."""
    taken = {name for module in wanted for name in module.procedures}
    for module in own:
        if twice := [written for name, written in module.procedures.items() if name in taken]:
            raise Refused(
                tr(
                    "its module {module} has {macros}, and so does the template: rename the player's; one that "
                    "must run on opening can be called from Workbook_Open",
                    module=module.name,
                    macros=twice,
                )
            )


def _merged(survey: Survey, own: list[Module]) -> bytes:
    """Gives the player's project, with the template's modules in place of the former template's."""
    old, wanted = modules_of(survey.book), [each for each in modules_of(survey.template.book) if each.has_code]
    gone = [each for each in old if each not in own and each.has_code and each.mark not in (m.mark for m in wanted)]
    new = [each for each in wanted if each.mark not in (m.mark for m in old)]
    names = {each.name.lower() for each in own}
    if stuck := [each.name for each in (*gone, *new) if not each.is_plain or each.name.lower() in names]:
        raise Refused(
            tr(
                "it has macros of its own, which cannot be joined with the template's {modules}: move the "
                "player's code to a module with another name, or remove it",
                modules=stuck,
            )
        )
    _check_procedures(own, wanted)
    return with_modules(survey.book, gone, new)


def carry_macros(editor: Editor, survey: Survey, kept: Mapping[int, int], added: Mapping[int, int]) -> None:
    """Sets the moved sheet's macros. `kept` and `added` give the new numbers of its own tabs and the template's."""
    template = survey.template.book
    if macros_of(survey.book) is None and macros_of(template) is None:
        return
    own = [m for m in modules_of(survey.book) if m.has_code and not m.is_ours and not m.is_among(survey.template_marks)]
    if not own:
        set_macros(editor, macros_of(template))
        set_code_name(editor, None, code_name(template, None))
        for old, new in kept.items():
            if code_name(survey.book, old):
                set_code_name(editor, new, None)
        return
    set_macros(editor, _merged(survey, own))
    # The player's project has a module for each old tab, which a new one must take over.
    spare = [old for old in sorted(survey.replaced) if old not in survey.to_new.tabs]
    for tab, new in added.items():
        old_tab = survey.from_new.tabs.get(tab)
        if old_tab is None and spare:
            old_tab = spare.pop(0)
        set_code_name(editor, new, None if old_tab is None else code_name(survey.book, old_tab))
