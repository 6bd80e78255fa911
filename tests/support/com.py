"""Runs calls through xlwings' real CallUDF on any system, with only pywin32 stubbed.

A process of its own: it reads a pickled list of (name, arguments) and writes back the results, the
metadata that xlwings gathered, and the wrappers that its own generator makes.
"""

import ctypes
import io
import pickle
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import xlwings


def stub_pywin32():
    for name in [
        "pythoncom",
        "pywintypes",
        "win32api",
        "win32con",
        "win32event",
        "win32gui",
        "win32process",
        "win32timezone",
        "win32com",
        "win32com.client",
        "win32com.server",
        "win32com.server.dispatcher",
        "win32com.server.policy",
        "win32com.server.util",
    ]:
        sys.modules[name] = module = MagicMock(name=name, __file__=name)
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, module)
    sys.modules["pywintypes"].TimeType = type("TimeType", (), {})
    sys.modules["pywintypes"].com_error = type("com_error", (Exception,), {})
    for name in ("CDispatch", "DispatchBaseClass"):
        setattr(sys.modules["win32com.client"], name, type(name, (), {}))
    sys.modules["win32com.server.util"].unwrap.side_effect = ValueError
    ctypes.PyDLL = ctypes.oledll = ctypes.windll = MagicMock()


def main():
    if not xlwings.has_pywin32:
        stub_pywin32()
    from xlwings import _xlwindows, com_server, udfs

    if not xlwings.has_pywin32:
        xlwings.engines.add(xlwings.Engine(impl=_xlwindows.engine))
        xlwings.engines.active = xlwings.engines["excel"]
        xlwings.func, xlwings.arg = udfs.xlfunc, udfs.xlarg
    from xlrules.hosts.xlwings import MODULE, functions

    server, stock = com_server.XLPython(), io.StringIO()
    results = [server.CallUDF(MODULE, name, arguments) for name, arguments in pickle.load(sys.stdin.buffer)]
    udfs.generate_vba_wrapper(MODULE, functions, stock, SimpleNamespace(Name="sheet.xlsm"))
    metadata = {name: getattr(functions, name).__xlfunc__ for name in functions.__all__}
    pickle.dump((results, metadata, stock.getvalue()), sys.stdout.buffer)


if __name__ == "__main__":
    main()
