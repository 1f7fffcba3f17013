"""What the garage swaps with a forum thread: designs, and the price list."""

from board.report.post.markup import write
from board.rules.model.design import Design
from board.rules.model.house import HouseRules
from board.text.designs import design_text
from board.ui.share import clipboard
from board.ui.share.parts_dialog import PartsDialog
from board.ui.shell.host import Host
from board.workflow.exports.posts import price_post
from board.workflow.preferences import Preferences


def copy_design(app: Host, design: Design, house: HouseRules) -> None:
    clipboard.copy_text(design_text(design, house, Preferences(app.settings).tr))
    app.toast(app.tr("The design is copied as text."), "good")


def copy_price_list(app: Host, house: HouseRules) -> None:
    preferences = Preferences(app.settings)
    parts = write(price_post(house, preferences.tr), preferences.markup)
    clipboard.copy_text(parts[0].text)
    if len(parts) > 1:
        app.open(PartsDialog(app, parts))
    else:
        app.toast(app.tr("The price list is copied."), "good")
