"""`raceboard export`: what the players may see of a race, with no screen."""

import argparse
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from board.base.files import real_path
from board.base.language import LANGUAGES, Translator, translator
from board.base.message import RefusedError, msg

if TYPE_CHECKING:
    from board.race.race import Race
    from board.report.post.dialects import Markup
    from board.report.post.venues import Venue

_PICTURES = ("image", "map", "damage")
_FILMS = ("animation", "video")
_OUTPUTS = (*_PICTURES, *_FILMS, "cards", "post", "house_rules", "planner")


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    def positive(word: str) -> int:
        if not word.isdecimal() or not int(word):
            raise argparse.ArgumentTypeError(tr("a whole number above 0 is needed"))
        return int(word)

    add = parser.add_argument
    add("race", type=Path, metavar="RACE", help=tr("a race file"))
    add(
        "--turn",
        type=int,
        metavar="N",
        help=tr("a published turn, or 0 for the grid; by default the last"),
    )
    for flag, about in {
        "--image": tr("the picture for a forum: .png, .jpg or .webp"),
        "--map": tr("the bare map at full size"),
        "--damage": tr("the damage sheet of all cars"),
        "--animation": tr("the turn in motion: .gif or .webp"),
        "--video": tr("the turn as the stream shows it, with sound: .mp4"),
        "--post": tr("the turn's report"),
        "--house-rules": tr("the race's house rules as a post"),
        "--planner": tr("the planner, with every driver's next turn inside it: .html"),
    }.items():
        add(flag, type=Path, metavar="FILE", help=about)
    add("--cards", type=Path, metavar="DIR", help=tr("a card for each driver, in this folder"))
    add("--planner-at", metavar="URL", help=tr("with --post: link to the planner at this address"))
    cap = parser.add_mutually_exclusive_group().add_argument
    cap("--max-bytes", type=positive, metavar="N", help=tr("the most bytes in each picture"))
    cap("--forum", action="store_true", help=tr("pictures are JPEG of at most 500,000 bytes"))
    extent = parser.add_mutually_exclusive_group().add_argument
    extent("--whole-race", action="store_true", help=tr("film every turn up to --turn"))
    extent("--highlights", action="store_true", help=tr("film the best of them, in about a minute"))
    add("--height", type=int, choices=(720, 1080), help=tr("of the video; by default 720"))
    add(
        "--markup",
        choices=("bbcode", "markdown", "text"),
        help=tr("of the posts; by default markdown for a .md file, and otherwise bbcode"),
    )
    add(
        "--venue",
        choices=("forum", "discord", "telegram", "elsewhere"),
        help=tr("where the race is played: it sets the markup and the limits on files"),
    )
    add("--json", action="store_true", help=tr("print the turn as it was published, as JSON"))
    add("--odds", action="store_true", help=tr("with --json: the odds of each driver's next move"))
    add("--lang", choices=LANGUAGES, help=tr("of all that is written; by default the system's"))
    parser.set_defaults(wrong_usage=parser.error)


def run(args: argparse.Namespace, tr: Translator) -> int:
    _check_usage(args, tr)
    from board.workflow.exports.files import refuse_to_replace_a_race
    from board.workflow.season.opening import open_race

    refuse_to_replace_a_race(path for output in _OUTPUTS if (path := getattr(args, output)))
    audience = translator(args.lang) if args.lang else tr
    with open_race(args.race, lambda cause: print(tr(cause), file=sys.stderr)) as race:
        turn = race.published if args.turn is None else args.turn
        try:
            race.public_view(turn)
        except RefusedError as error:
            raise RefusedError(
                msg("{file}: {cause}", file=args.race, cause=error.message)
            ) from error
        with redirect_stdout(sys.stderr if args.json else sys.stdout):
            if args.cards or any(getattr(args, output) for output in _PICTURES):
                _write_pictures(args, race, turn, audience)
            if args.animation or args.video:
                _write_films(args, race, turn, audience)
            if args.post or args.house_rules:
                _write_posts(args, race, turn, audience)
            if args.planner:
                _write_planner(args, race, turn, audience)
        if args.json:
            _print_json(args, race, turn)
    return 0


def _check_usage(args: argparse.Namespace, tr: Translator) -> None:
    paths = [path for output in _OUTPUTS if (path := getattr(args, output))]
    if not (paths or args.json):
        args.wrong_usage(tr("say what to write, such as --image FILE or --post FILE"))
    if len({real_path(path) for path in (args.race, *paths)}) <= len(paths):
        args.wrong_usage(tr("each output needs a file of its own, apart from the race's"))
    films = args.animation or args.video
    needs = (
        (args.whole_race, films, tr("--whole-race needs --animation or --video")),
        (args.planner_at is not None, args.post, tr("--planner-at needs --post")),
        (args.odds, args.json, tr("--odds needs --json")),
        (args.highlights or args.height, args.video, tr("--highlights and --height need --video")),
    )
    for given, needed, advice in needs:
        if given and not needed:
            args.wrong_usage(advice)
    _check_pictures(args, tr)


def _check_pictures(args: argparse.Namespace, tr: Translator) -> None:
    pictures = [path for output in _PICTURES if (path := getattr(args, output))]
    if (args.max_bytes or args.forum) and not (pictures or args.cards):
        args.wrong_usage(tr("--max-bytes and --forum need --image, --map, --damage or --cards"))
    if (args.forum or args.venue == "forum") and any(
        path.suffix.lower() not in (".jpg", ".jpeg") for path in pictures
    ):
        args.wrong_usage(tr("--forum writes JPEG: name the picture .jpg"))


def _print_json(args: argparse.Namespace, race: "Race", turn: int) -> None:
    from board.report.turn_json import odds_json, turn_json
    from board.workflow.exports.odds import outlook_after

    odds = odds_json(outlook_after(race, turn).of_all()) if args.odds else {}
    print(json.dumps(turn_json(race.as_published(turn)) | odds))


def _write_pictures(args: argparse.Namespace, race: "Race", turn: int, tr: Translator) -> None:
    from board.render.board import BoardRenderer
    from board.report.post.venues import FORUM_BYTES, VENUES
    from board.workflow.exports.pictures import PictureKind, Pictures

    pictures = Pictures(race, turn, tr, BoardRenderer(race.track, race.art))
    max_bytes = FORUM_BYTES if args.forum else args.max_bytes
    venue = VENUES[args.venue or "elsewhere"]
    max_bytes = max_bytes or venue.picture_bytes
    paths: dict[PictureKind, Path] = {"picture": args.image, "map": args.map, "damage": args.damage}
    for kind, path in paths.items():
        if path:
            pictures.save(kind, path, max_bytes, venue)
            print(path)
    if args.cards:
        suffix = ".jpg" if args.forum or venue.picture_is_file else ".png"
        print(*pictures.save_cards(args.cards, suffix, max_bytes), sep="\n")


def _write_films(args: argparse.Namespace, race: "Race", turn: int, tr: Translator) -> None:
    from tqdm import tqdm

    from board.publish.film.export import Extent
    from board.report.post.venues import VENUES
    from board.workflow.exports.films import race_film

    max_bytes = VENUES[args.venue or "elsewhere"].video_bytes
    extent: Extent = "race" if args.whole_race else "highlights" if args.highlights else "turn"
    for path, height in ((args.animation, None), (args.video, args.height or 720)):
        if path:
            with tqdm(
                total=1, bar_format="{l_bar}{bar}| {remaining}", disable=None, delay=1
            ) as bar:
                film = race_film(race, turn, tr.language, extent, path, height, max_bytes)
                for done in film.write():
                    bar.update(done - bar.n)
            print(path)


def _write_posts(args: argparse.Namespace, race: "Race", turn: int, tr: Translator) -> None:
    from board.report.post.markup import write
    from board.report.post.saving import save_parts
    from board.workflow.exports.posts import report_post, rules_post
    from board.workflow.planner_host import checked_address

    if args.post:
        markup = _markup(args, args.post)
        address = "" if args.planner_at is None else checked_address(args.planner_at)
        post = report_post(race, turn, tr, _venue(args), address)
        print(*save_parts(write(post, markup), args.post), sep="\n")
    if args.house_rules:
        parts = write(rules_post(race, turn, tr), _markup(args, args.house_rules))
        print(*save_parts(parts, args.house_rules), sep="\n")


def _write_planner(args: argparse.Namespace, race: "Race", turn: int, tr: Translator) -> None:
    from board.workflow.exports.planner import save_turn_file

    save_turn_file(race, turn, tr, _venue(args), args.planner)
    print(args.planner)


def _venue(args: argparse.Namespace) -> "Venue":
    """Chooses by --venue, or else by the post's markup. With neither, nothing is assumed."""
    from board.report.post.venues import ELSEWHERE, VENUES, venue_of

    if args.venue:
        return VENUES[args.venue]
    path = args.post or (args.markup and args.planner)
    return venue_of(_markup(args, path)) if path else ELSEWHERE


def _markup(args: argparse.Namespace, path: Path) -> "Markup":
    """Chooses by --markup, or else by --venue, or else by the file's name."""
    from board.report.post.venues import VENUES

    if args.venue and not args.markup:
        return VENUES[args.venue].markup
    markup: Markup = args.markup or ("markdown" if path.suffix.lower() == ".md" else "bbcode")
    return "forum" if markup == "bbcode" and args.venue in (None, "forum") else markup
