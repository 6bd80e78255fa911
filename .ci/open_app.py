"""Starts the installed app on a folder, and checks that its page, its script, its styles and the party come."""

import os
import subprocess
import sys
import tempfile
import urllib.request

EXPECTED = {"": "page.js", "page.js": "function ask", "page.css": "--accent", "party": "Flacucho"}
STILL_WORKING = 202

with tempfile.TemporaryDirectory() as settings:
    command = [sys.executable, "-m", "xlrules", "app", sys.argv[1], "--no-browser"]
    environment = os.environ | {"XDG_CONFIG_HOME": settings}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as app:
        try:
            address = next(line for line in app.stdout if line.startswith("http")).strip()
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for path, text in EXPECTED.items():
                while (answer := opener.open(address + path)).status == STILL_WORKING:
                    answer.close()
                assert text in answer.read().decode(), path
        finally:
            app.terminate()
