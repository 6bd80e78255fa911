from argparse import Namespace

from xlrules.character.attach import attach
from xlrules.cli.master import load_master, print_additions
from xlrules.cli.output import Failure, about, located, say, whole, wrote
from xlrules.locale import tr
from xlrules.workbook.files import clear_leftovers, read_file, write_file
from xlrules.workbook.limits import Refused


def run(options: Namespace) -> int:
    source = options.sheet
    master = load_master(options.rules)[1] if options.rules else None
    with about(source):
        data = read_file(source)
        attached = attach(data, options.edition, options.lang, master.rules if master else None)
    if attached is data and options.out is None:
        say(tr("{file} has the rules already.", file=whole(source)))
        return 0
    target = options.out or source.with_stem(f"{source.stem}-xlrules")
    if target.suffix.lower() != source.suffix.lower():
        problem = tr("the copy must end in {suffix}, like the original, or Excel will refuse it", suffix=source.suffix)
        raise Failure(located(target, "", problem), status=2)
    clear_leftovers(target.parent)
    with about(target):
        if not target.exists() or read_file(target) != attached:
            if target.exists() and target.samefile(source):
                raise Refused(tr("attach writes a copy: give -o another name"))
            if target.exists() and not options.force:
                raise Refused(tr("it exists already: choose another name with -o, or replace it with --force"))
            write_file(target, attached, like=source)
    wrote(target)
    if options.edition == "lambda":
        say(tr("Its last tab has the rules. =SPEED(660;18) works in it in Excel 365 or 2024."))
    else:
        say(
            tr(
                "Its last tab has the rules. =SPEED(660;18) works in it in Excel for Windows, after xlrules "
                "addin install."
            )
        )
    say(tr("For LibreOffice, first run: xlrules addin install --for libreoffice"))
    if master:
        print_additions(master)
    return 0
