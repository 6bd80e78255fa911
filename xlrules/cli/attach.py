from argparse import Namespace

from xlrules.character.attach import attach
from xlrules.cli.master import load_master, print_additions
from xlrules.cli.output import Failure, about, say, whole
from xlrules.workbook.files import clear_leftovers, read_file, write_file
from xlrules.workbook.limits import Refused


def run(options: Namespace) -> int:
    source = options.sheet
    master = load_master(options.rules)[1] if options.rules else None
    with about(source):
        data = read_file(source)
        attached = attach(data, options.edition, options.lang, master.rules if master else None)
    if attached is data and options.out is None:
        say(f"{whole(source)} has the rules already.")
        return 0
    target = options.out or source.with_stem(f"{source.stem}-xlrules")
    if target.suffix.lower() != source.suffix.lower():
        raise Failure(
            f"{whole(target)}: the copy must end in {source.suffix}, like the original, or Excel will refuse it",
            status=2,
        )
    clear_leftovers(target.parent)
    with about(target):
        if not target.exists() or read_file(target) != attached:
            if target.exists() and target.samefile(source):
                raise Refused("attach writes a copy: give -o another name")
            if target.exists() and not options.force:
                raise Refused("it exists already: choose another name with -o, or replace it with --force")
            write_file(target, attached, like=source)
    needs = "Excel 365 or 2024" if options.edition == "lambda" else "Excel for Windows, after xlrules addin install"
    say(f"Wrote {whole(target)}")
    say(f"Its last tab has the rules. =SPEED(660;18) works in it in {needs}.")
    if master:
        print_additions(master)
    return 0
