"""Plays the page of the app as one file, with no browser: it holds the folders, and asks a station."""

import asyncio
import json
import math
import os
import re
import shutil
import tempfile
import time
from io import BytesIO
from pathlib import Path

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import TestResponse, encode_multipart

from tests.support.books import Saved, put
from xlrules.app.onefile.station import Station
from xlrules.store.lock import LEASE
from xlrules.store.slices import Slicer


class FarPage:
    """`before_write` is called with each path that is about to be written or removed, and may raise OSError."""

    def __init__(self, scratch):
        self._scratch, self._folders, self.before_write = Path(scratch), {}, lambda _: None
        self.state = {"lang": "en", "can_open_folders": True}
        self.start_a_worker()

    def start_a_worker(self):
        self.station = Station(self._do, tempfile.mkdtemp(dir=self._scratch.resolve()), json.dumps(self.state))

    async def _do(self, id, action, name, data=None, modified=None):
        root = self._folders.get(id) or self._folders.setdefault(id, Path(tempfile.mkdtemp(dir=self._scratch)))
        try:
            return {"value": self._act(root, action, name, data)}
        except OSError as error:
            return {"error": "NotFoundError" if isinstance(error, FileNotFoundError) else "NoModificationAllowedError"}

    def _act(self, root, action, name, data):
        if action == "list":
            root.stat()
            files = (path for path in root.rglob("*") if path.is_file() and name not in path.parts)
            return [(f.relative_to(root).as_posix(), f.stat().st_size, f.stat().st_mtime_ns / 1e6) for f in files]
        if action == "read":
            return (root / name).read_bytes()
        if (root / name).is_dir():
            return (root / name).rmdir()
        self.before_write(root / name)
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        return (root / name).unlink() if action == "remove" else (root / name).write_bytes(data)

    def _ask(self, path, content_type="", body=b"", **options):
        self.station.desk.slicer = Slicer(seconds=math.inf)
        status, headers, data, told = asyncio.run(self.station.answer(path, content_type, body, **options))
        self.state |= json.loads(told)
        return TestResponse([data], status, headers, request=None)

    def get(self, path, **options):
        return self._ask(path, **options)

    def post(self, path, files=None, **fields):
        uploads = [("files", FileStorage(BytesIO(data), name)) for name, data in (files or {}).items()]
        boundary, body = encode_multipart(MultiDict([*fields.items(), *uploads]))
        return self._ask(path, f"multipart/form-data; boundary={boundary}", body)

    def pick(self, folder):
        self._folders[id := f"picked-{len(self._folders)}"] = Path(folder).resolve()
        return self.post("/start/pick", id=id, name=Path(folder).name)

    def apply(self, preview):
        return self.post("/apply", offer=re.search(r'"offer": "(\w+)"', preview.text)[1])

    def set_gold(self, value):
        return self.apply(self.post("/set", key="gold", value=str(value)))

    def take_away(self, into):
        """Downloads the campaign and unpacks it."""
        shutil.unpack_archive(put("taken.zip", self.post("/start/take").data), into)

    @property
    def is_unsaved(self):
        return self.state["whereabouts"]["is_unsaved"]


def gold(folder="party"):
    """Reads what Ana and Gorp have, who each begin with 10."""
    return [Saved(Path(folder, f"{name}.xlsx").read_bytes())["pc_gold"] for name in ("Ana", "Gorp")]


def let_the_leases_lapse(folder):
    for lease in Path(folder).glob(f"{LEASE}*"):
        os.utime(lease, (time.time() - 60,) * 2)
