"""`raceboard season`: runs a season, with no window."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from board.base.language import LANGUAGES, Translator, translator
from board.base.message import RefusedError, msg, printable

if TYPE_CHECKING:
    from board.race.content.calendar import Leg
    from board.season.season import Season

_Action = Callable[[argparse.Namespace, "Season", Translator], object]


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, action: _Action | None, about: str) -> Callable[..., object]:
        own = commands.add_parser(name, help=about, description=about)
        own.add_argument("folder", type=Path, metavar="DIR", help=tr("the season's folder"))
        own.add_argument("--lang", choices=LANGUAGES, help=tr("of all that is written"))
        own.set_defaults(action=action)
        return own.add_argument

    tracks = tr("tracks with commas between; each may add :LAPS and :WEATHER")
    add = command("new", None, tr("plan a season"))
    about = tr("a scenario with the title, drivers and rules; or a race, which becomes the first")
    add("--from", dest="source", type=Path, required=True, metavar="FILE", help=about)
    add("--tracks", required=True, metavar="A,B,C", help=tracks)

    add = command("next", _next, tr("make the next race, and print its path"))
    about = tr("reversed, standings, lots, or names with commas between")
    add("--grid", metavar="HOW", help=about)

    add = command("table", _table, tr("print or write the table"))
    add("--json", action="store_true", help=tr("print the table as JSON"))
    add("--post", type=Path, metavar="FILE", help=tr("the table as a post"))
    add("--markup", choices=("bbcode", "markdown", "text"), help=tr("of the post"))
    add(
        "--image",
        type=Path,
        metavar="FILE",
        help=tr("the picture for a forum: .png, .jpg or .webp"),
    )

    add = command("points", _points, tr("add or take points"))
    add("driver", metavar="DRIVER")
    add("points", type=int, metavar="N")
    add("--reason", required=True, metavar="TEXT", help=tr("for the players"))

    add = command("garage", _garage, tr("take the legal cars of a thread, or list all cars"))
    add("--posts", type=Path, metavar="FILE", help=tr("a thread with the players' changed cars"))
    add("--accept", action="store_true", help=tr("also take the cars that are not legal"))

    add = command("driver", _driver, tr("enter, excuse, remove or replace a driver"))
    add("driver", metavar="DRIVER")
    add(
        "what",
        choices=("joins", "misses", "leaves", "returns", "stays"),
        nargs="?",
        default="stays",
    )
    add("--design", metavar="NAME", help=tr("the driver's car from the next race on"))
    add("--rename", metavar="NAME", help=tr("the driver's new name"))
    add("--replace", metavar="NAME", help=tr("the player who takes the car and the points"))

    add = command("calendar", _calendar, tr("change the races to come, or strike one out"))
    add("--tracks", metavar="A,B,C", help=tracks)
    add("--cancel", type=int, metavar="N", help=tr("nobody scores in this race"))
    add("--restore", type=int, metavar="N", help=tr("this race counts again"))
    add("--house", metavar="RULES", help=tr("the house rules of the races to come"))

    add = command("highlights", _highlights, tr("film the best of the season's races"))
    add("video", type=Path, metavar="FILE", help=tr("the video: .mp4"))
    add("--height", type=int, choices=(720, 1080), help=tr("of the video; by default 720"))


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.season.location import FILE
    from board.season.season import Season

    audience = translator(args.lang) if args.lang else tr
    if not args.action:
        _new(args)
        print(args.folder)
        return 0
    season = Season.open(args.folder.parent if args.folder.name == FILE else args.folder)
    for trouble in season.troubles:
        print(printable(tr(trouble)), file=sys.stderr)
    args.action(args, season, audience)
    return 0


def _new(args: argparse.Namespace) -> None:
    from board.race.file.database import is_race_file
    from board.race.race import Race
    from board.race.scenario.play import play_scenario
    from board.workflow.season.starting import new_season, season_from_race

    legs = _legs(args.tracks)
    if is_race_file(args.source):
        with Race.open(args.source, read_only=True) as race:
            season_from_race(race, legs, folder=args.folder)
    else:
        with play_scenario(args.source) as race:
            new_season(args.folder, race, legs)


def _legs(text: str) -> list["Leg"]:
    """Reads "lagoon:2:rain,pass". A path may have colons of its own."""
    from board.race.content.calendar import Leg
    from board.race.content.keys import in_file, read_record
    from board.workflow.weather import WEATHER_CHOICES

    legs = []
    for item in filter(None, map(str.strip, text.split(","))):
        parts, keys = item.split(":"), dict[str, object]()
        while parts[1:] and (parts[-1].isdecimal() or parts[-1].lower() in WEATHER_CHOICES):
            last = parts.pop()
            keys |= {"laps": int(last[:9])} if last.isdecimal() else {"weather": last}
        with in_file(item):
            legs.append(read_record(Leg, {"track": ":".join(parts), **keys}))
    return legs


def _next(args: argparse.Namespace, season: "Season", tr: Translator) -> None:
    from board.workflow.season.rulings import choose_grid, set_grid
    from board.workflow.season.starting import start_next_race

    if args.grid in ("reversed", "standings", "lots"):
        season = choose_grid(season, args.grid)
    elif args.grid:
        season = set_grid(season, [season.named(name).id for name in args.grid.split(",")])
    with start_next_race(season, tr) as race:
        print(race.path)


def _table(args: argparse.Namespace, season: "Season", tr: Translator) -> None:
    from board.report.post.dialects import Markup
    from board.report.post.markup import write
    from board.report.post.saving import save_parts
    from board.workflow.exports.files import refuse_to_replace_a_race
    from board.workflow.season.exports import table_json, table_post

    refuse_to_replace_a_race(filter(None, (args.post, args.image)))
    written = []
    if args.post:
        usual: Markup = "markdown" if args.post.suffix.lower() == ".md" else "bbcode"
        written += save_parts(write(table_post(season, tr), args.markup or usual), args.post)
    if args.image:
        from board.publish.picture.images import save_image
        from board.publish.picture.season import draw_season_table

        save_image(draw_season_table(season.view, tr), args.image, None, for_phone=True)
        written.append(args.image)
    for path in written:
        print(path, file=sys.stderr if args.json else sys.stdout)
    if args.json:
        print(json.dumps(table_json(season)))
    elif not written:
        print(*(part.text for part in write(table_post(season, tr), "text")), sep="\n", end="")


def _points(args: argparse.Namespace, season: "Season", tr: Translator) -> None:
    from board.workflow.season.rulings import adjust_points

    adjust_points(season, season.named(args.driver).id, args.points, args.reason)


def _garage(args: argparse.Namespace, season: "Season", tr: Translator) -> None:
    from board.workflow.season import garage

    if not args.posts:
        for driver in season.record.drivers:
            print(printable(driver.name))
            for _, words in garage.car_history(season, driver, tr):
                print(*(f"  {printable(line)}" for line in words.splitlines()), sep="\n")
        return
    thread = garage.read_garage_file(season, args.posts)
    taken = {r.driver.id: r.verdict.design for r in thread.refits} if args.accept else thread.legal
    garage.set_cars(season, taken)
    for refit in thread.refits:
        print(*map(printable, refit.reply(tr).splitlines()), sep="\n")
        outcome = tr("Taken") if refit.driver.id in taken else tr("Not taken")
        print(printable(f"  {outcome}: {tr(refit.changes)}"))
    for post in thread.unread:
        print(printable(f"{post.author}: {tr(post.cause)}"), file=sys.stderr)


def _driver(args: argparse.Namespace, season: "Season", tr: Translator) -> None:
    from board.race.content.designs import find_design
    from board.workflow.season import drivers, garage

    design = args.design and find_design(args.design, season.record.house)
    if args.what == "joins":
        season = drivers.join(season, args.driver, design)
    elif args.what == "stays" and not (design or args.rename or args.replace):
        raise RefusedError(msg("Say what the driver does: joins, misses, leaves or returns."))
    id = season.named(args.driver).id
    moves = {"misses": drivers.miss_next, "leaves": drivers.leave, "returns": drivers.come_back}
    if args.what in moves:
        season = moves[args.what](season, id)
    if args.rename:
        season = drivers.rename(season, id, args.rename)
    if args.replace:
        season = drivers.replace_player(season, id, args.replace)
    if design:
        season = garage.set_cars(season, {id: design})
        if warning := garage.car_warning(season, season.record.driver(id)):
            print(printable(tr(warning)), file=sys.stderr)


def _calendar(args: argparse.Namespace, season: "Season", tr: Translator) -> None:
    from board.race.content.house_rules import find_house
    from board.report.season.table import round_facts
    from board.workflow.season.calendar import set_calendar
    from board.workflow.season.rulings import cancel_race, set_house

    if args.tracks is not None:
        season = set_calendar(season, _legs(args.tracks))
    if args.house:
        season = set_house(season, find_house(args.house, in_use=season.record.house))
    for number, cancelled in ((args.cancel, True), (args.restore, False)):
        if number is not None:
            season = cancel_race(season, number, cancelled)
    for number, race in enumerate(season.view.rounds, 1):
        print(printable(f"{number}. {round_facts(race, tr)}"))


def _highlights(args: argparse.Namespace, season: "Season", tr: Translator) -> None:
    from tqdm import tqdm

    from board.workflow.exports.files import refuse_to_replace_a_race
    from board.workflow.exports.films import season_film

    refuse_to_replace_a_race([args.video])
    film = season_film(season.view, season.race_paths, tr.language, args.video, args.height or 720)
    with tqdm(total=1, bar_format="{l_bar}{bar}| {remaining}", disable=None, delay=1) as bar:
        for done in film.write():
            bar.update(done - bar.n)
    print(args.video)
