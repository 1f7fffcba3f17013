"""What the file's two tables hold: its parts but for the track, and its steps with their bodies."""

from typing import Annotated

from pydantic import Field

from board.race.file.format_2.events import StoredEvent
from board.race.file.format_2.house import StoredHouseRules
from board.race.file.format_2.orders import StoredOrder, StoredPost
from board.race.file.format_2.position import StoredCar, StoredPosition
from board.race.file.format_2.rulings import StoredRuling
from board.race.file.format_2.values import Status, Stored

Natural = Annotated[int, Field(ge=0, lt=2**62)]


class StoredCover(Stored):
    title: Annotated[str, Field(max_length=200)]
    track: str
    secret: str


class StoredHead(Stored):
    step: Natural
    commits: Natural
    ever_published: Natural
    turn: Natural
    cars: Natural
    over: bool


class StoredEdit(Stored):
    kind: str
    values: dict[str, str | int]


class StoredCarFacts(Stored):
    name: str
    cell: str
    place: int
    speed: int
    hp: int
    laps: int
    status: Status


class StoredNarration(Stored):
    prose: str
    reworded: dict[str, str]
    added: dict[str, str]


class StoredNarrated(Stored):
    public: StoredNarration
    letters: dict[str, str]


class StoredChased(Stored):
    deadline: Annotated[str, Field(max_length=100)]
    asked: tuple[str, ...]


class StoredOrdered(Stored):
    orders: dict[str, StoredOrder | None]


class StoredPosted(StoredOrdered):
    posts: dict[str, StoredPost | None]


class StoredNicknamed(Stored):
    nicknames: dict[str, tuple[str, ...]]


class StoredNoted(Stored):
    car: str
    text: Annotated[str, Field(max_length=10_000)]


class StoredRuled(Stored):
    rulings: tuple[StoredRuling, ...]


class StoredDrafted(StoredRuled):
    rules: int


class StoredPublished(Stored):
    correction: bool
    replaces: tuple[StoredCarFacts, ...]


class StoredEdited(Stored):
    edit: StoredEdit


class StoredBody(Stored):
    position: StoredPosition
    ranking: tuple[tuple[str, int | None], ...]
    events: tuple[StoredEvent, ...]
    house: StoredHouseRules | None


class StoredTurnWork(Stored):
    orders: dict[str, StoredOrder]
    notes: dict[str, str]
    rulings: tuple[StoredRuling, ...]
    edits: tuple[StoredEdit, ...]
    cars: tuple[StoredCar, ...]
    house: StoredHouseRules | None
    narrated: StoredNarrated | None
    posts: dict[str, StoredPost]
    nicknames: dict[str, tuple[str, ...]]
    chase: StoredChased | None
    first_names: dict[str, str]


class StoredKept(Stored):
    work: dict[int, StoredTurnWork]
    shown: dict[int, tuple[StoredCarFacts, ...]]


STEPS = {
    "order": StoredOrdered,
    "posts": StoredPosted,
    "nicknames": StoredNicknamed,
    "chase": StoredChased,
    "narration": StoredNarrated,
    "note": StoredNoted,
    "rulings": StoredRuled,
    "draft": StoredDrafted,
    "reopen": Stored,
    "publish": StoredPublished,
    "edit": StoredEdited,
    "house": StoredEdited,
}
