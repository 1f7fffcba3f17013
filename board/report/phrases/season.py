"""Sentences that look back on the season. The race's number chooses among their forms."""

from board.base.message import msg

FIRST_WIN = (
    msg("{car} wins for the first time this season!"),
    msg("A new name among the season's winners: {car}!"),
    msg("{car} is on the top step for the first time this season!"),
)
STREAK = (
    msg("{car} makes it {wins} wins in a row!"),
    msg("The streak goes on: {car} has now won {wins} races running!"),
    msg("{car} again! That is {wins} wins on the trot."),
)
ANOTHER_WIN = (
    msg("{car} takes win number {wins} of the season."),
    msg("Another one for {car}: that is {wins} wins this season."),
)
REVENGE = (
    msg("Revenge! {car} pays {other} back for the wreck in the last race."),
    msg("A wreck for a wreck: {car} and {other} are even for the last race."),
    msg("{car} has not forgotten the last race, and now {other} is the one without a car."),
)
NEW_LEADER = (
    msg("{car} goes to the top of the season's table, with {points}."),
    msg("The season has a new leader: {car}, on {points}."),
)
