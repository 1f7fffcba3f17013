"""Gathers what the GM has entered for one turn, from its steps."""

from dataclasses import dataclass, field

from board.race.edits import EditRecord
from board.race.file import steps
from board.reading.record import PlayerPost
from board.rules.model.orders import Order
from board.rules.model.renaming import rekeyed, renamed


@dataclass
class TurnSoFar:
    """A turn's entries after some of its steps. None stands for one that has been cleared."""

    deadline_set: steps.DeadlineSet
    orders: dict[str, Order | None] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    posts: dict[str, PlayerPost | None] = field(default_factory=dict)
    edits: list[EditRecord] = field(default_factory=list)
    drafted: int | None = None
    """The number of the step that made the draft, while that stands."""

    def take(self, number: int, step: steps.Step) -> None:
        if isinstance(step, steps.Posted):
            self.posts.update(step.posts)
        match step:
            case steps.Noted():
                self.notes[step.car] = step.text
            case steps.DeadlineSet():
                self.deadline_set = step
            case steps.Ordered():
                self.orders.update(step.orders)
                self._answered(*step.orders)
            case steps.Edited():
                self._take_edit(step.edit)
        if not (step.keeps_draft or (isinstance(step, steps.Posted) and not step.orders)):
            self.drafted = number if isinstance(step, steps.Drafted) else None

    def _answered(self, *names: str) -> None:
        self.deadline_set = self.deadline_set.but(
            asked=tuple(n for n in self.deadline_set.asked if n not in names)
        )

    def _take_edit(self, edit: EditRecord) -> None:
        self.edits.append(edit)
        if name := edit.replaced_driver:
            # What the former player has posted no longer drives the car.
            self.orders.pop(name, None)
            self._answered(name)
            for key, post in self.posts.items():
                if post and post.driver == name:
                    self.posts[key] = post.but(state="left_out")
        if names := edit.new_names:
            self.orders, self.notes = rekeyed(self.orders, names), rekeyed(self.notes, names)
            self.posts, self.deadline_set = (
                renamed(self.posts, names),
                renamed(self.deadline_set, names),
            )
