"""The commands and flags for what happens at the table. These are public: they keep working in every later release."""

from argparse import ArgumentParser

from xlrules.cli.flags import (
    FILE,
    Commands,
    add,
    add_check,
    add_command,
    add_game,
    add_lang,
    add_output,
    add_paths,
    add_repeated,
    add_without,
    switch,
    whole_number,
)
from xlrules.jobs.common.terms import repaired_text
from xlrules.locale import tr


def _party(commands: Commands) -> None:
    party = add_command(
        commands, "party", tr("summarise the party, and write the GM's screen"), tr("party party -o party.xlsx")
    )
    add_paths(party)
    add_lang(party, tr("the language of the workbook (default: es)"))
    add_output(party, FILE, tr("default: party.xlsx"), "party.xlsx")


def _share(command: ArgumentParser) -> None:
    help = tr("this character's share, in per cent (default: as their sheet says, or 100)")
    add_repeated(command, "--share", tr("NAME=50"), help)


def _loot(commands: Commands) -> None:
    examples = tr('loot party 800 --item "idol=300" --item coraza'), tr('loot party "2000 gp, 3000 sp" --apply --xp')
    loot = add_command(commands, "loot", tr("share out a haul so that the party is slowed least"), *examples)
    add_paths(loot)
    add(
        loot,
        "amount",
        type=repaired_text,
        shown=tr("COINS"),
        help=tr("each kind with its number; a bare number is gold, and 0 is none"),
    )
    item = tr('something that cannot be divided; a value counts, as in "gem of 500 gp"')
    add_repeated(loot, "--item", tr("NAME[=WEIGHT]"), item)
    add_repeated(loot, "--give", tr("ITEM=NAME"), tr("this character takes this item"))
    _share(loot)
    switch(loot, "--keep-speed", tr("leave behind what would slow anyone"))
    switch(loot, "--apply", tr("write it into the sheets"))
    switch(loot, "--xp", tr("with --apply, award its experience too"))
    add_without(loot)
    add_check(loot)
    add_game(loot)


def _award(commands: Commands) -> None:
    examples = tr("award party 1200"), tr("award party 250 --each --share Ana=50")
    award = add_command(commands, "award", tr("give experience that is not treasure"), *examples)
    add_paths(award)
    add(award, "points", type=repaired_text, shown=tr("POINTS"), help=tr("they are split by shares, before any bonus"))
    switch(award, "--each", tr("give each one all the points, whatever share their sheet has"))
    _share(award)
    add_without(award)
    add_check(award)
    add_game(award)


def _trade(commands: Commands) -> None:
    examples = (
        tr('trade party/Ana.xlsx --buy "6 torches" --pay "20 cp"'),
        tr('trade party --name Ana --give "10 gp" --to Bea'),
        tr("trade party --use rations"),
    )
    trade = add_command(commands, "trade", tr("buy, sell, pay, use up and give, in every sheet given"), *examples)
    add_paths(trade)
    add(trade, "--name", type=repaired_text, default="", shown=tr("NAME"), help=tr("only this character"))
    add_repeated(trade, "--buy", tr("ITEM[=WEIGHT]"), tr("buy it, at the catalogue's price"))
    add_repeated(trade, "--sell", tr("ITEM"), tr("sell it, at its stated value or half the catalogue's price"))
    price = tr("the price of the whole purchase or sale, in place of that")
    add(trade, "--price", type=repaired_text, default="", shown=tr("COINS"), help=price)
    add_repeated(trade, "--use", tr("ITEM"), tr('use it up, as in "3 arrows"; rations go by the day'))
    add_repeated(trade, "--pay", tr("COINS"), tr("pay this, and take any change"))
    add_repeated(trade, "--give", tr("ITEM"), tr("give it, or some coins, to another character"))
    add(trade, "--to", type=repaired_text, default="", shown=tr("NAME"), help=tr("the character who gets it"))
    switch(trade, "--forgive", tr("strike out what they owe and are owed from loot"))
    add_without(trade)
    add_check(trade)
    add_game(trade)


def _set(commands: Commands) -> None:
    examples = tr("set party experience+=250"), tr("set party exhausted=no hp=12 --check")
    change = add_command(commands, "set", tr("change an input in every sheet given"), *examples)
    add_paths(change)
    help = tr("a box's label and its new value; KEY+=N adds, and KEY-=N takes away")
    add(change, "assignments", nargs="+", shown=tr("KEY=VALUE"), help=help)
    add(change, "--name", type=repaired_text, default="", shown=tr("NAME"), help=tr("only this character"))
    add_without(change)
    add_check(change)
    add_game(change)


def _rest(commands: Commands) -> None:
    examples = tr("rest party"), tr("rest party --failed Bea"), tr("rest party --nights 2 --unarmoured Ana")
    rest = add_command(commands, "rest", tr("pass a night: end exhaustion, and count the nights in armour"), *examples)
    add_paths(rest)
    add(
        rest,
        "--nights",
        type=whole_number,
        metavar="N",
        help=tr("how many nights pass (default: 1, or none with --failed)"),
    )
    add_repeated(
        rest, "--failed", tr("NAME"), tr("this character failed the check for sleeping in armour; it may be repeated")
    )
    add_repeated(
        rest, "--unarmoured", tr("NAME"), tr("this character takes their armour off to sleep; it may be repeated")
    )
    add_without(rest)
    add_check(rest)
    add_game(rest)


PLAYING = (_party, _loot, _award, _trade, _rest, _set)
