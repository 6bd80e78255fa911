import webbrowser
from argparse import Namespace

from xlrules.app.launch.server import AppServer, desk_for
from xlrules.cli.output import say, write
from xlrules.locale import tr


def run(options: Namespace) -> int:
    server = AppServer(desk_for(options.folder, options.invocation.lang), options.port)
    say(tr("The app is at this address, for you alone:"))
    write(server.address)
    say(tr("It ends a few minutes after you close its page, or with Ctrl-C."))
    if not options.no_browser:
        webbrowser.open(server.address)
    server.serve()
    return 0
