"""What the garage swaps with a forum thread: designs, and the price list."""

from board.rules.model.design import Design
from board.rules.model.house import HouseRules
from board.text.designs import design_text
from board.ui.share import clipboard
from board.ui.share.parts_dialog import copy_post
from board.ui.shell.host import Host
from board.workflow.exports.posts import price_post
from board.workflow.preferences import Preferences


def copy_design(app: Host, design: Design, house: HouseRules) -> None:
    clipboard.copy_text(design_text(design, house, Preferences(app.settings).tr))
    app.toast(app.tr("The design is copied as text."), "good")


def copy_price_list(app: Host, house: HouseRules) -> None:
    post = price_post(house, Preferences(app.settings).tr)
    copy_post(app, post, app.tr("The price list is copied."))
