"""The functions in Excel for Windows, served by Python through xlwings."""

FILE_NAME = "xlrules.xlam"
# The setting that holds the path of Python.
INTERPRETER = "INTERPRETER_WIN"
# A hidden tab of settings, in the sheets of the first release.
CONFIG_TAB = "xlrules.conf"
# What the VBA asks xlwings to import. A workbook whose VBA names it calls our functions, not its own.
MODULE = "xlrules.addin.functions"

# VBA's number for each error. Python returns the error's text, and the wrapper turns it into the real one.
ERROR_NUMBERS = {
    "#NULL!": 2000, "#DIV/0!": 2007, "#VALUE!": 2015, "#REF!": 2023, "#NAME?": 2029, "#NUM!": 2036,
    "#N/A": 2042, "#SPILL!": 2045, "#CALC!": 2050,
}  # fmt: skip
