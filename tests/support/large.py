"""Workbooks of any size, each with one cell to look at and its value."""

from openpyxl.worksheet.formula import ArrayFormula

from tests.support.books import workbook


def _columns(size, **formulas):
    """`{row}`, `{next}` and `{size}` are filled in."""
    rows = range(1, size + 1)
    cells = {f"{c}{r}": text.format(row=r, next=r + 1, size=size) for c, text in formulas.items() for r in rows}
    return {f"A{row}": row for row in rows} | cells


def one_array(size):
    return workbook({"C1": ArrayFormula(f"C1:C{size}", f"=ROW(A1:A{size})*2")}), f"C{size}", 2 * size


def approximate_lookups(size):
    return workbook(_columns(size, B="=VLOOKUP(A{row}+0.5,A:A,1)")), f"B{size}", size


def running_subtotals(size):
    return workbook(_columns(size, B="=SUBTOTAL(9,A$1:A{row})")), f"B{size}", size * (size + 1) / 2


def backward_chain(size):
    return workbook({f"B{row}": f"=B{row + 1}+1" for row in range(1, size + 1)}), "B1", size


def conditional_sums(size):
    return workbook(_columns(size, B="=SUMIF(A:A,A{row},A:A)")), f"B{size}", size


def filtered_list(size):
    every_other = "=IFERROR(INDEX(A:A,SMALL(IF(MOD(A$1:A${size},2)=0,ROW(A$1:A${size})),ROW(A{row}))),0)"
    cells = _columns(size, B=every_other)
    arrays = {address: ArrayFormula(address, text) for address, text in cells.items() if address[0] == "B"}
    return workbook(cells | arrays), f"B{size // 2}", size


def nested_formulas(size):
    cells = _columns(size, B="=IF(MOD(A{row},2)=0,ROUND(A{row}/2,1),0)")
    return workbook(cells), f"B{size}", size / 2 if size % 2 == 0 else 0


JOBS = {
    job.__name__.replace("_", " "): job
    for job in (
        one_array,
        approximate_lookups,
        running_subtotals,
        backward_chain,
        conditional_sums,
        filtered_list,
        nested_formulas,
    )
}
