"""Runs the VBA that we ship in pyOpenVBA's interpreter. What that lacks is asked of a `host` object in Python."""

import re

from pyopenvba import ExcelFile

from xlrules.hosts.xlwings.wrappers import BRIDGE_NAME, MODULE_NAME

# For the DLL's and Windows' own functions, and the two of ours that read the environment and a file.
_STAND_INS = """
Private Function LoadLibrary(path)
    LoadLibrary = Host.LoadLibrary(path)
End Function
Private Function XLPyDLLActivateAuto(result, commandLine, mode)
    Set result = Host.Activate(DllName, commandLine, mode)
    XLPyDLLActivateAuto = 0
End Function
Private Function UserFolder()
    UserFolder = Host.UserFolder()
End Function
Private Function TextOf(path)
    TextOf = Host.TextOf(path)
End Function
"""
_HELPERS = """
Public Home
Sub CallFromHere()
    Set Home = ActiveWorkbook.Worksheets(1)
End Sub
Function CallingCell()
    Set CallingCell = Home.Range("A1")
End Function
Function Shown(result)
    If IsError(result) Then Shown = CStr(result) Else Shown = result
End Function
Sub Enter(definedName, row, value)
    Home.Parent.Names(definedName).RefersToRange.Cells(row, 1).Value = value
End Sub
"""


def load_shipped(excel, macro_file, host):
    """The calls come from the workbook that is active now, whichever is later."""
    with ExcelFile(macro_file) as file:
        wrappers, bridge = file.get_module(MODULE_NAME), file.get_module(BRIDGE_NAME)
    bridge = re.sub(r"(?m)^Private Declare .*$", "", bridge)
    bridge = re.sub(r"(?ms)^Private Function (UserFolder|TextOf)\(.*?^End Function", "", bridge)
    wrappers = re.sub(r"(?m)^Attribute \w+\.VB_Description.*$", "", wrappers)  # as Excel's editor hides them
    others = excel.interpreter.host.global_object
    excel.interpreter.host.global_object = lambda name: host if name == "host" else others(name)
    excel.add_module(bridge + _STAND_INS, name=BRIDGE_NAME, kind="class")
    excel.add_module(wrappers.replace("Application.Caller", "CallingCell()"), name=MODULE_NAME)
    excel.add_module(_HELPERS, name="Helpers")
    excel.run("CallFromHere")
