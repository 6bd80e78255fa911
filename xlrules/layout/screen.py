"""The GM's screen: what it says about a party, and its plan of one page for each game."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from xlrules.formula.address import Area
from xlrules.games.sombra.words import Load, Sleep, Water
from xlrules.layout.form import Form, Workings
from xlrules.layout.plan import REPORT_NAME, Named, Plan
from xlrules.rules.values import Value, show

CHART_ROWS = 17


@dataclass
class Walker:
    """A Cyclopedia character."""

    file: str
    name: str
    weight: float
    load: float
    running: float
    encounter: float
    spare: float
    shed: float
    rounds: float | None
    chase_feet: float | None
    exhausted: bool
    # Each band's limit and running speed.
    bands: list[tuple[float, float]]
    # The name, with the file's where two characters share it.
    label: str = ""


@dataclass
class Swimmer:
    """A Sombra character. The penalties are to combat, skills and swimming; the chances, by Water."""

    file: str
    name: str
    armour: dict[str, str]
    weight: float
    load: Load | None
    penalties: list[float | None]
    equipped: list[float | None]
    stripped: list[float | None]
    nights: float
    sleep: Sleep | None
    sleep_dc: float
    sleep_chance: float | None
    label: str = ""


@dataclass
class Trouble:
    """A file that needs a look. The details are the command line's, and so in English."""

    file: str
    game: str
    in_party: bool
    details: list[str]


@dataclass
class Screen:
    walkers: list[Walker] = field(default_factory=list)
    swimmers: list[Swimmer] = field(default_factory=list)
    troubles: list[Trouble] = field(default_factory=list)

    @property
    def slowest(self) -> list[Walker]:
        speed = min((walker.running for walker in self.walkers), default=0)
        return [walker for walker in self.walkers if walker.running == speed]

    def pace(self, lang: str) -> list[str]:
        """The party's speed, who sets it, and what they must shed."""
        first, spanish = self.slowest[0], lang == "es"
        lines = [f"{'El grupo va a' if spanish else 'The party moves at'} {first.running}' ({first.encounter}')."]
        for walker in self.slowest:
            shed = str(show(walker.shed)).replace(".", "," if spanish else ".")
            if walker.shed and spanish:
                lines.append(f"{walker.label} marca el paso: debe soltar {shed} cn para ir más rápido.")
            elif walker.shed:
                lines.append(f"{walker.label} sets the pace, and must shed {shed} cn to go faster.")
        for walker in self.walkers:
            if walker.exhausted:
                tired = "está exhausto: solo corre a" if spanish else "is exhausted, and runs at only"
                lines.append(f"{walker.label} {tired} {walker.encounter}'.")
        return lines

    def tonight(self, lang: str) -> list[str]:
        lines, spanish = [], lang == "es"
        for who in self.swimmers:
            if who.sleep is Sleep.CHECK:
                checks = "tira Fortaleza esta noche, CD" if spanish else "checks Fortitude tonight, DC"
                lines.append(f"{who.label} {checks} {who.sleep_dc}.")
            elif who.sleep is Sleep.FATIGUED:
                lines.append(f"{who.label} {'despierta Fatigado' if spanish else 'wakes fatigued'}.")
            elif who.sleep is None and who.nights:
                unknown = "su hoja no sabe cómo dormirá" if spanish else "the sheet cannot tell how the night goes"
                lines.append(f"{who.label}: {unknown}.")
        return lines or [
            "Nadie tira ni despierta Fatigado esta noche." if spanish else "Nobody checks or wakes fatigued tonight."
        ]


def _start(plan: Plan, tab: str, title: str, widths: list[float], lines: Sequence[str]) -> Form:
    form = Form(plan, plan.page(tab, widths), Workings(plan), width=len(widths))
    form.page.landscape = True
    form.title(title)
    for at, line in enumerate(lines):
        form.page.put(form.row, 1, line, "lead" if at == 0 else "line")
        form.skip(height=26 if at == 0 else 16)
    form.skip(height=8)
    return form


def _row(form: Form, cells: Sequence[tuple[Value, str]]) -> None:
    for column, (value, style) in enumerate(cells, 1):
        form.page.put(form.row, column, "–" if value in (None, "") else value, style)
    form.skip(height=19)


def _problems(form: Form, screen: Screen, game: str = "") -> None:
    """Those of the page's own game, and those that have no page."""
    pages = {game for game, members in (("cyclopedia", screen.walkers), ("sombra", screen.swimmers)) if members}
    troubles = [t for t in screen.troubles if t.game == game or t.game not in pages]
    if troubles:
        form.heading("Hojas que hay que revisar|Sheets to look at")
    for trouble in troubles:
        form.page.put(form.row, 1, trouble.file, "note_warning")
        verdict = (
            "Cuenta en el grupo, pero puede estar mal.|It counts in the party, but may be wrong."
            if trouble.in_party
            else "No cuenta en el grupo.|It does not count in the party."
        )
        for line in (form.plan.text(verdict), *trouble.details):
            form.page.put(form.row, 2, line, "note", form.width - 1)
            form.skip(height=13 * (len(line) // 115 + 1) + 2)
    form.page.printed_columns = form.width


def _chart_figures(form: Form, walkers: list[Walker]) -> Area:
    """To the right of the printed page: each character's band widths, then their load."""
    page, left = form.page, form.width + 2
    limits = [[limit for limit, _ in walker.bands[:-1]] for walker in walkers]
    count = max(map(len, limits))
    page.widths += [4, 24, *[12] * (count + 1)]
    page.put(2, left, form.plan.text("Datos del gráfico|Chart figures"), "header")
    for band in range(count):
        speeds = {walker.bands[band][1] for walker in walkers if band < len(walker.bands)}
        page.put(2, left + 1 + band, " / ".join(f"{speed}'" for speed in sorted(speeds)), "header")
    page.put(2, left + count + 1, form.plan.text("Carga|Load"), "header")
    for row, (walker, own) in enumerate(zip(walkers, limits, strict=True), 3):
        widths = [top - bottom for bottom, top in zip([0, *own], own, strict=False)]
        values: list[Value] = [walker.label, *widths, *[0] * (count - len(own)), walker.load]
        for column, value in enumerate(values, left):
            page.put(row, column, value, "cell")
    return page.area(2, left, len(walkers) + 1, count + 2)


def _cyclopedia(plan: Plan, screen: Screen) -> tuple[int, Area]:
    form = _start(
        plan, "Cyclopedia", "El grupo: Cyclopedia|The party: Cyclopedia", [28, *[12.5] * 8], screen.pace(plan.lang)
    )
    form.page.heights[form.row] = 28
    form.headers(
        "Personaje|Character", "Peso (cn)|Weight (cn)", "Carga (cn)|Load (cn)", "Carrera|Running",
        "Encuentro|Encounter", "Puede añadir (cn)|Room left (cn)", "Para acelerar, suelta (cn)|To speed up, shed (cn)",
        "Asaltos corriendo|Rounds of running", "Recorre hasta agotarse|Chase until exhausted",
    )  # fmt: skip
    for w in screen.walkers:
        speeds = [(w.running, "result_feet"), (w.encounter, "result_feet")]
        rest = [(w.spare, "cell"), (w.shed, "cell"), (w.rounds, "cell"), (w.chase_feet, "cell_feet")]
        _row(form, [(w.label, "cell_text"), (w.weight, "cell"), (w.load, "cell"), *speeds, *rest])
    form.heading("La carga de cada uno, sobre sus bandas de velocidad|Each load, against that character's speed bands")
    chart_row = form.row
    form.skip(CHART_ROWS)
    form.page.put(form.row - 1, 1, None, "plain")
    _problems(form, screen, "cyclopedia")
    return chart_row, _chart_figures(form, screen.walkers)


def _sombra(plan: Plan, screen: Screen) -> None:
    lang = plan.lang
    form = _start(
        plan,
        "Sombra",
        "El grupo: El Reino de la Sombra|The party: El Reino de la Sombra",
        [28, 34, *[12.5] * 6],
        screen.tonight(lang),
    )
    form.heading("Armadura, carga y sus penalizaciones|Armour, load and their penalties")
    form.headers(
        "Personaje|Character",
        "Armadura|Armour",
        "Peso (kg)|Weight (kg)",
        "Carga|Load",
        "Al Ataque|To Attack",
        "A habilidades|To skills",
        "Al nadar|To swimming",
    )
    for s in screen.swimmers:
        load = s.load.text(lang) if s.load else None
        _row(
            form,
            [
                (s.label, "cell_text"),
                (s.armour[lang], "cell"),
                (s.weight, "cell"),
                (load, "cell"),
                *((p, "result_signed") for p in s.penalties),
            ],
        )
    form.heading("Cruzar el río|Crossing the river")
    form.page.heights[form.row] = 28
    waters = [water.text(lang).capitalize() for water in Water]
    ways = [f"{water}, {plan.text(way)}" for way in ("con todo|equipped", "sin nada|stripped") for water in waters]
    form.headers("Personaje|Character", "En aguas tranquilas|In calm water", *ways)
    for s in screen.swimmers:
        verdict = plan.text(crossing(s))
        chances = [*((c, "result_percent") for c in s.equipped), *((c, "cell_percent") for c in s.stripped)]
        _row(form, [(s.label, "cell_text"), (verdict, "cell"), *chances])
    form.heading("Esta noche|Tonight")
    form.headers("Personaje|Character", "Resultado|Result", "Noche|Night", "CD|DC", "Descansa|Rests")
    for s in screen.swimmers:
        result = s.sleep.text(lang) if s.sleep else None
        _row(
            form,
            [
                (s.label, "cell_text"),
                (result, "cell"),
                (s.nights, "cell"),
                (s.sleep_dc, "result_dash"),
                (s.sleep_chance, "cell_percent"),
            ],
        )
    _problems(form, screen, "sombra")


def crossing(swimmer: Swimmer) -> str:
    equipped, stripped = swimmer.equipped[0] or 0, swimmer.stripped[0] or 0
    if equipped >= 0.5:
        return "cruza seguro|sure to cross" if equipped == 1 else "probablemente cruza|likely to cross"
    return "mejor sin equipo|better off stripped" if stripped > equipped else "necesita ayuda|needs help"


def plan_screen(screen: Screen, lang: str) -> tuple[Plan, tuple[int, Area] | None]:
    """The plan, with the row and figures of the chart on its first page if it has one."""
    plan = Plan("", lang, "portable")
    chart = _cyclopedia(plan, screen) if screen.walkers else None
    if screen.swimmers:
        _sombra(plan, screen)
    if not plan.pages:
        nobody = plan.text("No se pudo leer ningún personaje.|No character could be read.")
        _problems(_start(plan, "Grupo|Party", "El grupo|The party", [28, 100], [nobody]), screen)
    plan.name(REPORT_NAME, Named(plan.pages[0].area(1, 1)))
    return plan, chart
