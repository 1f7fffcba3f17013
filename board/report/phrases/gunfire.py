"""Sentences for shots. Each is made of two halves: the firing, and what came of it.

A half must hold however many guns fired or hit, and whatever else struck the target in that turn.
"""

from board.base.message import msg

LASER = (
    msg("{car} fires a laser"),
    msg("{car} draws a bead with a laser"),
    msg("{car} lets fly with a beam"),
    msg("{car} opens laser fire"),
    msg("{car} discharges a laser"),
    msg("{car} slashes with a beam"),
    msg("{car} brings a laser to bear"),
    msg("{car} sends a laser pulse"),
    msg("{car} squeezes the laser's trigger"),
    msg("{car} lights the road with a laser"),
    msg("{car} attacks with a laser"),
    msg("{car} pours charge into a beam"),
    msg("{car} traces a line of light"),
    msg("{car} takes a shot with a laser"),
    msg("{car} heats the laser's lens"),
    msg("{car} stabs with a beam"),
    msg("{car} puts a laser to work"),
    msg("{car} flashes a laser"),
    msg("{car} looses a bolt of light"),
    msg("{car} gives the laser its head"),
    msg("{car} burns with a beam"),
    msg("{car} lays down laser fire"),
    msg("{car} lets the laser speak"),
    msg("{car} cuts the air with a flash"),
)
AUTOCANNON = (
    msg("{car} opens up with the autocannon"),
    msg("{car} lets off a burst"),
    msg("{car} sprays shells"),
    msg("{car} spins up the autocannon"),
    msg("{car} sends a stream of tracer"),
    msg("{car} rattles off a belt"),
    msg("{car} lets the autocannon speak"),
    msg("{car} scatters shell cases"),
    msg("{car} spares no shells"),
    msg("{car} hoses the road with cannon fire"),
    msg("{car} hammers away with the autocannon"),
)
ROCKETS = (
    msg("{car} empties a rocket tube"),
    msg("{car} fires the rocket launcher"),
    msg("{car} makes a rocket strike"),
    msg("{car} presses the launch button"),
    msg("{car} resorts to rockets"),
    msg("{car} dips into the stock of rockets"),
    msg("{car} makes a rocket attack"),
)
HIT = (
    msg("{firing}, and {other} is hit."),
    msg("{firing}, and {other} sheds pieces."),
    msg("{firing}, and {other} takes it {where}."),
    msg("{firing}, and {other} is caught in the line of fire."),
    msg("{firing}, and {other} has a new hole."),
    msg("{firing}, and {other} catches a hit {where}."),
    msg("{firing}, and {other} feels the car shudder."),
    msg("{firing}, and {other} comes under fire."),
    msg("{firing}, and {other} pays in bodywork."),
    msg("{firing}, and {other} fails to escape a hit {where}."),
    msg("{firing}, and {other} throws off sparks."),
    msg("{firing}, and {other} hears metal tear."),
    msg("{firing}, and {other} takes damage."),
    msg("{firing}, and {other} makes a good target."),
    msg("{firing}, and {other} is marked by a hit {where}."),
    msg("{firing}, and {other} will need a mechanic."),
    msg("{firing}, and {other} learns that the aim is true."),
    msg("{firing}, and {other} takes damage {where}."),
    msg("{firing}, and {other} gets a mark to remember it by."),
    msg("{firing}, and {other} sheds splinters on the road."),
    msg("{firing}, and {other} smells burning."),
    msg("{firing}, and {other} does not get away unscathed."),
    msg("{firing}, and {other} counts the losses."),
    msg("{firing}, and {other} flinches at the blow."),
)
MISS = (
    msg("{firing}, but {other} is not hit."),
    msg("{firing}, but misses: {other} is in luck."),
    msg("{firing}, but {other} is just off the line of fire."),
    msg("{firing}, but {other} only watches it go by."),
    msg("{firing}, but {other} is a hard target."),
    msg("{firing}, but {other} sees only a flash go wide."),
    msg("{firing}, but the aim is off, and {other} is spared."),
    msg("{firing}, but {other} gets away with it."),
    msg("{firing}, but hits the road and not {other}."),
    msg("{firing}, but {other} can laugh at the miss."),
    msg("{firing}, but {other} loses nothing by it."),
    msg("{firing}, but in vain: {other} is missed."),
    msg("{firing}, but {other} has luck to thank."),
)
WRECK_HIT = (
    msg("{firing} and hits a wreck."),
    msg("{firing}, and a wreck sheds pieces."),
    msg("{firing}, chipping away at a wreck."),
)
WRECK_MISS = (
    msg("{firing}, but misses the wreck."),
    msg("{firing}, but the wreck is untouched."),
)
UNSEEN_HIT = (
    msg("{car} is hit, and nobody sees who fired."),
    msg("{car} comes under fire from nowhere."),
    msg("{car} is hit by an unseen gunner."),
    msg("{car} takes a shot that nobody owns up to."),
    msg("{car} has a new hole, from a gun unknown."),
    msg("{car} is shot on the sly."),
    msg("{car} is hit, and the cameras miss the shooter."),
    msg("{car} falls victim to a secret shot."),
)
