"""Sentences for how the race stands: laps, the lead, duels and comebacks.

Those that come at most once in a turn are chosen by its number, so each has at least six forms.
"""

from board.base.message import msg

STARTS_LAP = (
    msg("{car} starts {lap}."),
    msg("{car} crosses the line to begin {lap}."),
    msg("{car} sets out on {lap}."),
    msg("{car} opens {lap}."),
    msg("{car} is on to {lap}."),
    msg("{car} has {lap} ahead."),
)
ALL_START_LAP = (
    msg("{cars} begin {lap}."),
    msg("{cars} pass the start line into {lap}."),
    msg("{cars} move on to {lap}."),
    msg("{cars} get {lap} under way."),
    msg("{cars} head into {lap}."),
    msg("{cars} have a lap in the bag, and {lap} to do."),
)
FINISHES = (
    msg("{car} takes the flag: P{place}."),
    msg("{car} crosses the line in P{place}."),
    msg("{car} brings the car home in P{place}."),
    msg("P{place} goes to {car}."),
    msg("{car} sees the chequered flag, in P{place}."),
    msg("{car} completes the distance in P{place}."),
    msg("{car} is home, and classified P{place}."),
    msg("{car} ends the race in P{place}."),
)
NEW_LEADER = (
    msg("{car} takes the lead!"),
    msg("A new leader: {car}!"),
    msg("{car} goes to the front!"),
    msg("{car} now heads the race!"),
    msg("First place changes hands: {car} has it!"),
    msg("A change at the top: {car} leads!"),
)
GAINS = (
    msg("{car} gains {places}."),
    msg("{car} climbs {places}."),
    msg("{car} moves up {places} in one turn."),
    msg("{car} is {places} better off."),
    msg("{car} jumps {places} up the order."),
    msg("Up {places}: {car}."),
)
WRONG_WAY = (
    msg("{car} is driving the wrong way!"),
    msg("{car} now faces the traffic!"),
    msg("{car} is pointing backwards!"),
    msg("{car} has turned against the race!"),
    msg("{car} has the finish at the back!"),
    msg("{car} is set the wrong way round!"),
)
STOPPED = (
    msg("{car} is at a standstill."),
    msg("{car} ends the turn at speed 0."),
    msg("{car} has to start again from rest."),
    msg("{car} has lost all speed."),
    msg("{car} comes to a dead stop."),
    msg("{car} is stationary."),
)
ALL_STOPPED = (
    msg("{cars} are at a standstill."),
    msg("{cars} end the turn at speed 0."),
    msg("{cars} have to start again from rest."),
    msg("{cars} have lost all speed."),
    msg("{cars} come to a dead stop."),
    msg("{cars} are stationary."),
)
QUIET = (
    msg("A turn without incident. {car} leads."),
    msg("No trouble this time. {car} is still in front."),
    msg("Nothing but the sound of engines. {car} is first."),
    msg("A breathing space, with {car} at the head of the field."),
    msg("All is calm on the track. {car} keeps the lead."),
    msg("The marshals have nothing to do. {car} stays ahead."),
)
QUIET_AFTER_WINNER = (
    msg("A turn without incident."),
    msg("No trouble this time."),
    msg("Nothing but the sound of engines."),
    msg("A breathing space."),
    msg("All is calm on the track."),
    msg("The marshals have nothing to do."),
)
DUEL = (
    msg("{car} and {other} have been nose to tail for {turns} turns now, fighting for P{place}."),
    msg("The duel for P{place} goes on: {car} and {other}, turn number {turns}."),
    msg("{car} and {other} will not let each other go: P{place} is still open."),
    msg("{car} holds P{place}, but {other} will not be shaken off."),
    msg("{car} and {other} are still locked together over P{place}."),
    msg("{other} keeps up the pressure, and {car} clings to P{place}."),
)
DUEL_TURNS = (
    msg("{car} gets the upper hand in the duel for P{place}, and {other} has to answer."),
    msg("After a long chase {car} takes P{place}, with {other} right behind."),
    msg("{car} and {other} swap places: P{place} goes to {car}."),
    msg("{other} gives way at last, and {car} is P{place}."),
    msg("The duel turns: {car} is P{place}, and {other} chases."),
    msg("{car} edges ahead for P{place}, but {other} is close."),
)
COMEBACK = (
    msg("A comeback: {car} has climbed from P{worst} to P{place}."),
    msg("{car} was down in P{worst}, and is now P{place}!"),
    msg("From P{worst} to P{place}: {car} is on a charge."),
    msg("{car} is back in the fight: P{place}, after P{worst}."),
    msg("{car} has worked through the field from P{worst} to P{place}."),
    msg("P{worst} is forgotten: {car} is up to P{place}."),
)
ESCAPE = (
    msg("{car} is pulling away: the lead is {gap}."),
    msg("Can anyone catch the leader? {car} is {gap} clear."),
    msg("{car} stretches the lead to {gap}."),
    msg("{car} breaks clear, by {gap}."),
    msg("{car} has {gap} in hand."),
    msg("The chasers fall back: {car} leads by {gap}."),
)
NEAR_MISS = (
    msg("A near miss: {car} comes within an inch of disaster."),
    msg("{car} will remember that one. It was that close."),
    msg("{car} has a narrow escape."),
    msg("Luck rides with {car} today."),
    msg("{car} can breathe again."),
    msg("That could have ended badly for {car}."),
)
WEAK_COCKPIT = (
    msg("{car} is hanging on by a thread: the cockpit has {hp} HP left."),
    msg("{car} is close to retiring: the cockpit is down to {hp} HP."),
    msg("{car} sits in a cockpit with only {hp} HP."),
    msg("{car} must take care: {hp} HP is all that the cockpit has."),
    msg("{car} can see daylight through the cockpit: {hp} HP."),
    msg("The cockpit is giving way, and {car} knows it: {hp} HP."),
)
