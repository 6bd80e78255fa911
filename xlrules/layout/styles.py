"""The look of every workbook: one accent colour, boxed cream inputs, and tinted results."""

from typing import Any

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle

ACCENT, TINT, CREAM, INK, GREY, RULE, RED = ("1F4E5F", "E3EDF0", "FFFBEA", "222222", "595959", "C9D3D6", "B00020")

SIGNED, FEET, DASH, PERCENT = "+0;-0;0", "0\\'", '0;-0;"–"', "0%"


def _fill(colour: str) -> PatternFill:
    return PatternFill("solid", start_color=colour, end_color=colour)


def _box(colour: str, weight: Any = "thin") -> Border:
    side = Side(weight, color=colour)
    return Border(side, side, side, side)


def _style(
    size: float = 10,
    colour: str = INK,
    bold: bool = False,
    italic: bool = False,
    across: str = "center",
    down: str = "center",
    wrap: bool = False,
    shrink: bool = False,
    face: str = "Calibri",
    indent: int = 0,
    **rest: Any,
) -> dict[str, Any]:
    font = Font(face, size, b=bold, i=italic, color=colour)
    alignment = Alignment(
        across,
        down,
        wrap_text=wrap or None,
        shrink_to_fit=shrink or None,
        indent=indent or int(size > 14 and across == "left"),
    )
    return {"font": font, "alignment": alignment, **rest}


_INPUT: dict[str, Any] = {"fill": _fill(CREAM), "border": _box("8C8C8C"), "shrink": True}
_LIST: dict[str, Any] = {"fill": _fill(CREAM), "border": _box("BFBFBF"), "shrink": True}
_RESULT: dict[str, Any] = {"colour": ACCENT, "bold": True, "fill": _fill(TINT), "shrink": True}
_LINED = Border(bottom=Side("hair", color=RULE))
_UNDER_A_HEADER = Border(bottom=Side("thin", color=ACCENT))
_GAP = Side("medium", color="FFFFFF")

STYLES: dict[str, dict[str, Any]] = {
    "plain": _style(across="general"),
    "title": _style(16, "FFFFFF", bold=True, across="left", fill=_fill(ACCENT)),
    "heading": _style(
        11, ACCENT, bold=True, across="left", down="bottom", border=Border(bottom=Side("medium", color=ACCENT))
    ),
    "header": _style(9, ACCENT, bold=True, wrap=True, border=_UNDER_A_HEADER),
    "label": _style(9, GREY, down="bottom", shrink=True),
    "row_label": _style(across="left", shrink=True),
    "reason": _style(9, GREY, italic=True, across="left"),
    "status": _style(9, ACCENT, bold=True, across="left"),
    "note": _style(9, GREY, italic=True, across="left", down="top", wrap=True),
    "card_note": _style(8, GREY, down="top", wrap=True),
    "lead": _style(14, ACCENT, bold=True, across="left", down="bottom", wrap=True),
    "line": _style(11, across="left", wrap=True),
    "paragraph": _style(11, across="left", down="top", wrap=True),
    "prose": _style(across="left", wrap=True),
    "source": _style(9, GREY, across="left", shrink=True, border=_LINED),
    "portrait": _style(9, GREY, italic=True, border=_box("8C8C8C")),
    "input": _style(11, **_INPUT),
    "input_name": _style(14, bold=True, number_format="@", **_INPUT),
    "input_large": _style(16, **_INPUT),
    "input_tile": _style(24, **_INPUT),
    "input_notes": _style(across="left", down="top", wrap=True, fill=_fill(CREAM), border=_box("8C8C8C")),
    "input_row": _style(**_LIST),
    "input_text": _style(across="left", **_LIST),
    "recovered": _style(across="left", down="top", wrap=True, border=_LINED),
    "helper_header": _style(9, GREY),
    "link": _style(9, ACCENT, across="left") | {"font": Font("Calibri", 9, u="single", color=ACCENT)},
    "slot": _style(9, ACCENT, bold=True, shrink=True, border=Border(left=_GAP, bottom=_GAP)),
    "result_large": _style(14, border=Border(left=_GAP), **_RESULT),
    "figures": _style(11, face="Courier New", **_RESULT),
    "figures_header": _style(11, GREY, shrink=True, face="Courier New"),
    "input_words": _style(9, across="left", wrap=True, fill=_fill(CREAM), border=_box("BFBFBF")),
    "echo": _style(11, shrink=True, border=_LINED),
    "cell": _style(shrink=True, border=_LINED),
    "cell_text": _style(across="left", shrink=True, border=_LINED),
    "cell_warning": _style(9, RED, bold=True, across="left", shrink=True, border=_LINED),
    "result": _style(11, **_RESULT),
    "tile": _style(24, border=Border(left=_GAP), **_RESULT),
    "tile_label": _style(9, ACCENT, bold=True, down="bottom", fill=_fill(TINT), border=Border(left=_GAP), shrink=True),
    "screen_name": _style(12, bold=True, across="left", wrap=True, border=_LINED),
    "screen_state": _style(11, ACCENT, bold=True, across="left", wrap=True, indent=1, border=_LINED),
    "screen_large": _style(14, border=_LINED, **_RESULT),
    "screen_bold": _style(10, ACCENT, bold=True, shrink=True, border=_LINED),
    "screen_name_header": _style(9, ACCENT, bold=True, across="left", border=_UNDER_A_HEADER),
    "screen_list": _style(across="left", wrap=True, indent=1, border=_LINED),
    "screen_list_header": _style(9, ACCENT, bold=True, across="left", wrap=True, indent=1, border=_UNDER_A_HEADER),
    "screen_note": _style(9, GREY, italic=True, across="left", wrap=True),
    "gauge_label": _style(9, GREY),
    "gauge_speed": _style(border=Border(left=_GAP), **_RESULT),
}
_FORMATS = {"signed": SIGNED, "feet": FEET, "dash": DASH, "percent": PERCENT, "bonus": "+0%;-0%;0%"}
STYLES |= {
    f"{base}_{name}": STYLES[base] | {"number_format": format}
    for base in ("result", "tile", "cell", "echo", "screen_bold")
    for name, format in _FORMATS.items()
}

HIGHLIGHTS = {
    "bad": DifferentialStyle(Font(b=True, color=RED), fill=_fill("FDE3E3")),
    "current": DifferentialStyle(Font(b=True, color="FFFFFF"), fill=_fill(ACCENT)),
    "typed": DifferentialStyle(Font(color="7A4B00"), fill=_fill("FFE2A8")),
    "filled": DifferentialStyle(fill=_fill(TINT)),
    "struck": DifferentialStyle(Font(strike=True, color=GREY)),
}
