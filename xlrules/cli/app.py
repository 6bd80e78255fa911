import threading
import webbrowser
from argparse import Namespace

from xlrules.app.launch.server import AppServer, desk_for
from xlrules.app.launch.shortcut import put_launcher
from xlrules.cli.output import say, write, wrote
from xlrules.locale import tr


def run(options: Namespace) -> int:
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
