"""A driver's order, and the post that it came from."""

from typing import Annotated, Literal

from pydantic import Field

from board.race.file.format_2.values import Amount, HazardKind, Side, Speed, Stored, Style


class StoredDriving(Stored):
    speed: Speed | Literal["max", "min", "safe"] | None
    match: str | None
    tail: str | None
    afterburner: bool
    lanes: Annotated[int, Field(ge=-64, le=64)]
    edge: Literal["left", "right", "opposite", "inner", "outer"] | None
    after: Speed
    crossing: Side | Literal["straight"] | None
    turn_round: bool
    on_catch: Literal["pass", "follow"]
    ram: str | None
    ram_by: Literal["any", "side", "rear", "head_on"]
    block: str | None
    dodge: bool | None
    pit: bool
    shove: bool
    drop: HazardKind | None
    autopilot: bool | Style


class StoredFire(Stored):
    fire: tuple[str, ...]
    guns: dict[str, Amount]
    save_rockets: bool
    secret: bool


class StoredCondition(StoredFire):
    when: Literal[
        "rams_me",
        "blocks_me",
        "faster_than",
        "slower_than",
        "lane_taken",
        "shot_at",
        "lose_control",
        "in_range",
    ]
    car: str
    speed: Speed
    side: Side
    then: StoredDriving


class StoredReaction(StoredFire):
    then: StoredDriving
    drastic: bool | None


class StoredOrder(StoredFire, StoredDriving):
    condition: StoredCondition | None
    reaction: StoredReaction | None
    say: Annotated[str, Field(max_length=500)]
    drives: bool


class StoredPost(Stored):
    author: str
    driver: str | None
    text: str
    stamp: str
    guarded: bool
    released: bool
    if_holds: bool
    edited: bool
    state: Literal["waiting", "taken", "left_out"]
