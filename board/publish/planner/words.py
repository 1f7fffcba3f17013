"""Every word of the planner's page. The script fills the blanks, which stand in braces."""

from board.base.language import Translator
from board.base.message import Message, pmsg
from board.orders.line_words import templates
from board.report.odds_words import NOT_COUNTED
from board.text.words import CHECKS

_PRIVATE_BLOCK = '[private="DungeonMaster"]{text}[/private]'

_SCREENS = {
    "title": pmsg("planner", "Plan your move"),
    "other_language": pmsg("planner", "Switch to Russian"),
    "drivers": pmsg("planner", "All drivers"),
    "who": pmsg("planner", "Who are you?"),
    "turn": pmsg("planner", "Turn {n}"),
    "lap": pmsg("planner", "lap {lap} of {laps}"),
    "no_link": pmsg(
        "planner",
        "The planner is ready. Open the link “Plan your move” from your part of a report.",
    ),
    "cut_link": pmsg(
        "planner",
        "This link is cut short or damaged. Open it from the report itself, or copy all of it. "
        "You can also write your order in words.",
    ),
    "newer_link": pmsg(
        "planner",
        "This link is newer than the page. Ask your GM to upload the planner again, and until "
        "then write your order in words.",
    ),
    "older_link": pmsg("planner", "This link is too old. Open the one from the latest report."),
    "old_browser": pmsg("planner", "This browser is too old for the planner. Try a newer one."),
}
_ROAD = {
    "road": pmsg("planner", "The road ahead"),
    "moves": pmsg("planner", "Where your move ends"),
    "corner.left": pmsg("planner", "{name} · left"),
    "corner.right": pmsg("planner", "{name} · right"),
    "beyond": pmsg("planner", "↑ {name}, from cell {n}"),
    "hint": pmsg("planner", "Tap a cell or a rival"),
    "you": pmsg("planner", "You"),
    "tag_speed": pmsg("planner", "spd {n}"),
    "wreck": pmsg("planner", "wreck"),
    "ahead": pmsg("planner", "{n} ahead"),
    "behind": pmsg("planner", "{n} behind"),
    "level": pmsg("planner", "level with you"),
    "their_speed": pmsg("planner", "speed {n}"),
    "health": pmsg("planner", "{n}% HP"),
}
_ODDS = {
    "clean": pmsg("planner", "clean run"),
    "crash": pmsg("planner", "crash"),
    "damage": pmsg("planner", "damage, of {hp} HP"),
    "at_most": pmsg("planner", "up to {n}"),
    "odds": pmsg("planner", "{clean}% clean, {crash}% crash, up to {damage} damage"),
    "no_risk": pmsg("planner", "no risk"),
    "collides": pmsg("planner", "a collision is certain"),
    "can_wreck": pmsg("planner", "Could wreck you"),
    "checks": pmsg("planner", "Checks: {text}."),
    "fastest_safe": pmsg("planner", "Your fastest move with no risk."),
    "safest": pmsg("planner", "This is your safest move."),
    "not_counted": NOT_COUNTED,
    "contest": pmsg("planner", "A ram or a block adds checks that are not counted."),
    "tail.odds": pmsg(
        "planner", "Your speed and lane will depend on this rival's move, so the odds are unknown."
    ),
    "pits.left": pmsg("planner", "Cells to the pits: {n}, on the left."),
    "pits.right": pmsg("planner", "Cells to the pits: {n}, on the right."),
    "pits.ahead": pmsg("planner", "Cells to the pits: {n}."),
}
_PANEL = {
    "speed": pmsg("planner", "Speed"),
    "slower": pmsg("planner", "Slower"),
    "faster": pmsg("planner", "Faster"),
    "tool.rivals": pmsg("planner tool", "Rivals"),
    "tool.afterburner": pmsg("planner tool", "Burn"),
    "tool.pit": pmsg("planner tool", "Pits"),
    "tool.turn_round": pmsg("planner tool", "U-turn"),
    "tool.drop.oil": pmsg("planner tool", "Oil"),
    "tool.drop.rough": pmsg("planner tool", "Rubble"),
    "tool.drop.mine": pmsg("planner tool", "Mine"),
    "tool.if": pmsg("planner tool", "If…"),
    "tool.radio": pmsg("planner tool", "Radio"),
    "copy": pmsg("planner", "Copy my order"),
    "copy.done": pmsg("planner", "Copied. Paste it in your post"),
    "copy.failed": pmsg("planner", "Select the line and copy it"),
    "copy_secret": pmsg("planner", "Copy the secret shot, to send the GM"),
    "copy-secret.done": pmsg("planner", "Copied. Send it to the GM privately"),
}
_SHEETS = {
    "done": pmsg("planner", "Done"),
    "rivals": pmsg("planner", "Rivals"),
    "truce": pmsg("planner", "The truce forbids fire, rams and blocks in this turn."),
    "fire": pmsg("planner", "Fire"),
    "to_hit": pmsg("planner", "hit {text}"),
    "guns": pmsg("planner", "{name} ×{n}, {damage} damage each"),
    "shot_from": pmsg("planner", "Each gun's chance at range {n}, if they keep speed and lane."),
    "no_shot": pmsg("planner", "No shot from your cell, if they keep speed and lane."),
    "shot_unknown": pmsg("planner", "The chance depends on where you both end up."),
    "guns_shared": pmsg("planner", "Your guns are shared between your targets."),
    "in_secret": pmsg("planner", "In secret"),
    "save_rockets": pmsg("planner", "Save rockets"),
    "ram": pmsg("planner", "Ram"),
    "ram.about": pmsg("planner", "Hit this car if you reach it."),
    "block": pmsg("planner", "Block"),
    "block.about": pmsg("planner", "Keep it from passing you."),
    "tail": pmsg("planner", "Follow"),
    "tail.about": pmsg("planner", "Take its lane and stay on its tail."),
    "this_cell": pmsg("planner", "End my move on this cell"),
    "radio": pmsg("planner", "Radio"),
    "radio.about": pmsg("planner", "One line that everybody will hear"),
    "if.title": pmsg("planner", "Your one “if”"),
    "if.remove": pmsg("planner", "Remove the “if”"),
    "if.field.when": pmsg("planner", "Condition"),
    "if.field.car": pmsg("planner", "Who"),
    "if.field.n": pmsg("planner", "Their speed"),
    "if.field.speed": pmsg("planner", "Speed"),
    "if.field.lanes": pmsg("planner", "Lane"),
    "if.field.action": pmsg("planner", "Also"),
    "if.field.target": pmsg("planner", "Target"),
    "then": pmsg("planner", "Then"),
    "as_planned": pmsg("planner", "as planned"),
    "nothing": pmsg("planner", "nothing"),
}
NO_SCRIPT = pmsg("planner", "The planner needs JavaScript. Open it in a browser, not in a preview.")


def page_words(tr: Translator) -> dict[str, str]:
    """The page's own words, the names of checks, and the phrases of an order's exact line."""
    own = _SCREENS | _ROAD | _ODDS | _PANEL | _SHEETS
    own |= {f"check.{kind}": name for kind, name in CHECKS.items()}
    own["check.corner"] = pmsg("planner", "Turning off")  # A painted corner goes by its name.
    words = {key: _template(message, tr) for key, message in own.items()}
    line = {f"line.{key}": template for key, template in templates(tr).items()}
    return words | line | {"private": _PRIVATE_BLOCK}


def _template(words: Message, tr: Translator) -> str:
    """The words in that language, with their blanks left in."""
    return tr.catalogue.get((words.context, words.text), (words.text,))[0]
