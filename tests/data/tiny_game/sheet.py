from xlrules.layout.form import Form, Input, Result
from xlrules.locale import tr

from .light import LAMP


def lay_out(plan, workings):
    form = Form(plan, plan.page(tr("Character"), [16] * 3), workings)
    form.fields(
        Input("pc_name", tr("Name")),
        Input("pc_lamp", tr("Lamp"), LAMP, '"vela"'),
        Result("out_sight", "SIGHT(calc_lamp)", label=tr("Sight")),
    )
