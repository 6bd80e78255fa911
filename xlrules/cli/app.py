import threading
import webbrowser
from argparse import Namespace

from xlrules.app.launch.server import AppServer, desk_for
from xlrules.app.launch.shortcut import put_launcher
from xlrules.cli.output import say, whole, write, wrote
from xlrules.jobs.app_file import plan_app_file
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.running import write_apart
from xlrules.locale import tr


def _save(options: Namespace) -> int:
    from xlrules.app.onefile.build import one_file  # serving the app needs none of it

    if options.folder:
        raise BadRequest(tr("the file holds the app, and no campaign: give --save without a folder"))
    proposal = plan_app_file(options.save, one_file)
    for backup in write_apart(proposal, options.invocation).backups.values():
        say(tr("Backups are in {folder}", folder=whole(backup.parent)))
    wrote(proposal.result)
    say(tr("It opens with a double click, offline, and can be sent to anyone."))
    return 0


def run(options: Namespace) -> int:
    if options.save:
        return _save(options)
    desk = desk_for(options.folder, options.invocation.lang)
    if options.shortcut:
        wrote(put_launcher(desk.lang))
        say(tr("Double-click it to open the app, with the campaign that you had open last."))
        return 0
    server = AppServer(desk, options.port)
    say(tr("The app is at this address, for you alone:"))
    write(server.address)
    say(tr("It ends a few minutes after you close its page, or with Ctrl-C."))
    if not options.no_browser:
        # Some browsers keep the caller waiting until they are closed.
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.serve()
    return 0
