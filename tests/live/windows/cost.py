"""Prints what a call costs across COM, as we make it and as xlwings' own VBA does. It leaves out the VBA's own time."""

import statistics
import time
from typing import ClassVar

import win32com.client
from win32com.server.util import NewCollection, wrap

CALLS = ["SPEED(660,18)", 'SWIMPENALTY("cota de escamas")', 'OBJECTHP("hierro",5)']
_ROUNDS = 40


class _Tab:
    _public_methods_: ClassVar = []
    _public_attrs_: ClassVar = ["Name"]
    Name = "Personaje"


class _Workbook(_Tab):
    _public_attrs_: ClassVar = ["Name", "Worksheets"]
    Worksheets = NewCollection([wrap(_Tab())])


def print_costs(excel, windows):
    # Stand-ins for ThisWorkbook and the calling cell, which that VBA also sends.
    extra = wrap(_Workbook()), win32com.client.Dispatch("Scripting.Dictionary")._oleobj_
    server, activation = windows.server, windows.activations[-1]
    for formula in CALLS:
        excel.evaluate(formula)
        call, ours, stock = server.last_call, [], []
        for _ in range(_ROUNDS):
            start = time.perf_counter()
            server.call(*call)
            middle = time.perf_counter()
            windows.Activate(*activation).call(*call, *extra)
            ours.append(middle - start)
            stock.append(time.perf_counter() - middle)
        now, before = (1000 * statistics.median(times) for times in (ours, stock))
        print(f"{formula}: {now:.1f} ms, against {before:.1f} ms the stock way: {now / before:.2f}")
