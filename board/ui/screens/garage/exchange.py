"""What the garage swaps with a forum thread: designs, and the price list."""

from board.race.content.designs import bundled_designs
from board.report.post.markup import write
from board.report.post.prices import price_list_post
from board.rules.model.design import Design
from board.rules.model.house import HouseRules
from board.text.designs import design_text
from board.ui.common.drivers import buildable
from board.ui.share import clipboard
from board.ui.share.parts_dialog import PartsDialog
from board.ui.shell.host import Host
from board.workflow.preferences import Preferences


def copy_design(app: Host, design: Design, house: HouseRules) -> None:
    clipboard.copy_text(design_text(design, house, Preferences(app.settings).tr))
    app.toast(app.tr("The design is copied as text."), "good")


def copy_price_list(app: Host, house: HouseRules) -> None:
    preferences = Preferences(app.settings)
    designs = [d for d in bundled_designs(house.base).values() if buildable(d, house)]
    parts = write(price_list_post(house, designs, preferences.tr), preferences.markup.value)
    clipboard.copy_text(parts[0].text)
    if len(parts) > 1:
        app.open(PartsDialog(app, parts))
    else:
        app.toast(app.tr("The price list is copied."), "good")
