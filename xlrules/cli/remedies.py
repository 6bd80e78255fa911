"""Words each remedy as the command or the flag that carries it out."""

from xlrules.jobs.common.terms import show
from xlrules.locale import Message, remedies, tr
from xlrules.locale.remedies import Remedy, with_remedies_worded

_COMMANDS: dict[Remedy, Message] = {
    remedies.Repair(): tr("run xlrules repair"),
    remedies.Update(): tr("run xlrules update"),
    remedies.UpdateToMaster(): tr("run xlrules update PATH --to MASTER"),
    remedies.ChangeEdition(): tr("use xlrules update --edition"),
    remedies.KeepLanguageAndEdition(): tr("leave out --lang and --edition"),
    remedies.GiveRules(): tr("run xlrules recalc PATH --rules MASTER"),
    remedies.MakeSheet(): tr("run xlrules new"),
    remedies.UseAsTemplate(): tr("give it as --template"),
    remedies.Attach(): tr("run xlrules attach"),
    remedies.NameCells(): tr("name its cells with xlrules attach PATH --cell"),
    remedies.Replace(): tr("replace it with --force"),
    remedies.WriteCopies(): tr("give --out"),
    remedies.WriteElsewhere(): tr("choose another --out"),
    remedies.RestoreAnyway(): tr("give --force to restore it"),
    remedies.ShareHidden(): tr("give --share-hidden"),
    remedies.GivePrice(): tr("give --price"),
    remedies.NameReceiver(): tr("give --to NAME"),
    remedies.NameTrader(): tr("give --name NAME"),
    remedies.AwardExperience(): tr("use xlrules award"),
    remedies.Skip(): tr("give --skip"),
    remedies.PassNight(): tr("give --nights 1"),
    remedies.PassNoNight(): tr("leave out --nights"),
    remedies.ListFunctions(): tr("run xlrules calc for the list"),
    remedies.ChooseGame(): tr("give --game"),
    remedies.GiveUnit(): tr("run xlrules attach PATH with --unit cn, lb or kg"),
    remedies.OpenSelftest(): tr("open the self-test: xlrules addin selftest"),
    remedies.InstallAddin(): tr("run: xlrules addin install"),
    remedies.InstallAddin(for_libreoffice=True): tr("run: xlrules addin install --for libreoffice"),
}


def command_for(remedy: Remedy) -> Message:
    match remedy:
        case remedies.NameCell(key, cell):
            option = tr("{key}={cell}", key=key, cell=cell or "B6")
            quoted = tr('"{option}"', option=option) if " " in option.text("en") else option
            return tr("give its cell with xlrules attach PATH --cell {option}", option=quoted)
        case remedies.SetBox(key, value):
            return tr("run xlrules set PATH --name NAME {key}={value}", key=key, value=value)
        case remedies.ChooseGame(game) if game:
            return tr("give --game {game}", game=game)
        case remedies.GiveUnit(unit) if unit:
            return tr("run xlrules attach PATH --unit {unit}", unit=unit)
        case remedies.Undo(folder):
            return tr('run xlrules undo "{folder}"', folder=folder)
        case remedies.Collect(folder, returned) if returned:
            return tr('run xlrules collect "{folder}" "{returned}"', folder=folder, returned=returned)
        case remedies.Collect(folder):
            return tr('run xlrules collect "{folder}"', folder=folder)
        case remedies.GiveAnswer(name, key, choices):
            about = tr("{name}.{key}", name=name, key=key) if key else name
            choice = tr("CHOICE") if choices[1:] else choices[0]
            return tr('run this again with --prefer "{about}={choice}"', about=about, choice=choice)
        case remedies.UseAsRoster(file):
            return tr('run xlrules new --roster "{file}"', file=file)
        case remedies.ListAsThing(item):
            return tr("give --item {item}", item=show(item))
        case remedies.LeaveOutSheet(file):
            return tr('give --without "{file}"', file=file)
    return _COMMANDS[remedy]


def with_commands(message: Message) -> Message:
    return with_remedies_worded(message, command_for)
