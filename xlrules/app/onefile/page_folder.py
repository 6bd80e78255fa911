"""A folder that the page holds for the worker: one that the GM picked, or one in the page's memory."""

import errno
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from xlrules.jobs.common.far_terms import BACKUPS, FarListing, FileStamp

# Asks host.js to do something in a folder. The answer has a value, or else the name of an error.
AskPage = Callable[..., Awaitable[Mapping[str, Any]]]
_MILLISECONDS = 1000
_ERRORS = {
    "NotFoundError": errno.ENOENT,
    "NotAllowedError": errno.EACCES,
    "NoModificationAllowedError": errno.EACCES,
    "NotReadableError": errno.EACCES,
    "InvalidStateError": errno.EACCES,
    "QuotaExceededError": errno.ENOSPC,
    "TypeError": errno.EINVAL,
}


class PageFolder:
    def __init__(self, ask_page: AskPage, id: str) -> None:
        self._ask_page, self._id = ask_page, id

    async def _do(self, action: str, *arguments: object) -> Any:
        answer = await self._ask_page(self._id, action, *arguments)
        if "error" in answer:
            raise OSError(_ERRORS.get(answer["error"], errno.EIO), answer["error"])
        return answer["value"]

    async def listing(self, with_backups: bool) -> FarListing:
        files = await self._do("list", "" if with_backups else BACKUPS)
        return {name: FileStamp(size, modified / _MILLISECONDS) for name, size, modified in files}

    async def read(self, name: str) -> bytes | None:
        try:
            return bytes(await self._do("read", name))
        except FileNotFoundError:
            return None

    async def write(self, name: str, data: bytes, modified: float) -> None:
        await self._do("write", name, data, modified * _MILLISECONDS)

    async def remove(self, name: str) -> None:
        await self._do("remove", name)
