"""Sentences for what a driver does at the wheel.

Those for a corner, a lane change, oil and lost control may be joined by "and" to a crash, so they
are one clause, with no comma.
"""

from board.base.message import msg

CORNER_SKID = (
    msg("{car} runs wide."),
    msg("{car} cannot hold the line."),
    msg("{car} carries too much speed in."),
    msg("{car} asks too much of the tyres."),
    msg("{car} misses the apex."),
    msg("{car} slides outwards."),
    msg("{car} loses grip in mid-bend."),
    msg("{car} drifts off line."),
    msg("{car} misjudges the entry."),
    msg("{car} goes through sideways."),
    msg("{car} lets the tail step out."),
    msg("{car} smokes the tyres in a slide."),
)
CORNER_CRASH = (
    msg("{car} loses control at speed."),
    msg("{car} does not make the bend."),
    msg("{car} comes in far too fast."),
    msg("{car} flies off the line."),
    msg("{car} loses the car on the way in."),
    msg("{car} runs out of road."),
    msg("{car} gets the entry badly wrong."),
    msg("{car} skids helplessly."),
    msg("{car} loses the argument with the bend."),
    msg("{car} breaks into a hopeless slide."),
)
CORNER_CLEAN = (
    msg("{car} gets through cleanly."),
    msg("{car} holds the line."),
    msg("{car} turns in neatly."),
    msg("{car} makes it look easy."),
    msg("{car} judges the speed well."),
    msg("{car} keeps the grip."),
    msg("{car} makes no mistake."),
    msg("{car} draws a tidy arc."),
    msg("{car} goes in with confidence."),
    msg("{car} corners as if on rails."),
    msg("{car} gets the entry right."),
    msg("{car} gives the skid no chance."),
    msg("{car} is steady at the wheel."),
    msg("{car} takes it in style."),
    msg("{car} has it under control."),
    msg("{car} sweeps into the bend."),
)
CORNER_ALL_CLEAN = (
    msg("{cars} turn in without a slip."),
    msg("{cars} judge it right."),
    msg("{cars} keep it on the road."),
    msg("{cars} pass the test."),
    msg("{cars} give the marshals no work."),
    msg("{cars} have the measure of it."),
    msg("{cars} dive in, and the tyres hold."),
    msg("{cars} show how it is done."),
    msg("{cars} steer clear of trouble."),
    msg("{cars} keep their nerve."),
    msg("{cars} tame the bend."),
    msg("{cars} are precise on the way in."),
)
LANE_SKID = (
    msg("{car} fumbles a lane change."),
    msg("{car} snatches at the wheel."),
    msg("{car} slides while changing lanes."),
    msg("{car} oversteers between lanes."),
    msg("{car} starts a skid with a swerve."),
    msg("{car} misjudges a swerve."),
    msg("{car} loses grip between lanes."),
    msg("{car} changes lanes with a squeal of tyres."),
)
LANE_CRASH = (
    msg("{car} loses control while changing lanes."),
    msg("{car} changes lanes too hard for the speed."),
    msg("{car} throws the car away in a swerve."),
    msg("{car} makes a mess of a lane change."),
    msg("{car} swerves into a hopeless slide."),
    msg("{car} cannot catch the car after a swerve."),
)
CONTROL_SKID = (
    msg("{car} is knocked into a skid."),
    msg("{car} is thrown off line by the blow."),
    msg("{car} slides away from the contact."),
    msg("{car} loses grip in the jolt."),
    msg("{car} is bounced aside."),
    msg("{car} cannot keep straight after the knock."),
    msg("{car} fishtails from the hit."),
    msg("{car} is sent sliding."),
)
CONTROL_CRASH = (
    msg("{car} spins out after the hit."),
    msg("{car} cannot catch the car after the hit."),
    msg("{car} has the wheel torn from the hands."),
    msg("{car} is a passenger after the blow."),
    msg("{car} is thrown into a hopeless slide."),
    msg("{car} loses the car in the contact."),
)
OIL_PASS = (
    msg("{car} holds it on the oil."),
    msg("{car} crosses the slick without a twitch."),
    msg("{car} keeps straight over the oil."),
    msg("{car} is not caught out by the oil."),
    msg("{car} finds grip even on the oil."),
    msg("{car} rides out the slick."),
    msg("{car} gets only oily tyres from the slick."),
    msg("{car} tiptoes over the oil."),
)
OIL_SKID = (
    msg("{car} skids on the oil."),
    msg("{car} loses grip on the slick."),
    msg("{car} slithers across the oil."),
    msg("{car} is sent sideways by the oil."),
    msg("{car} fishtails on the slick."),
)
OIL_CRASH = (
    msg("{car} spins on the oil."),
    msg("{car} loses the car on the slick."),
    msg("{car} skates helplessly over the oil."),
    msg("{car} has no answer to the oil."),
)
MINE_PASS = (
    msg("{car} passes over a mine unharmed."),
    msg("{car} straddles a mine."),
    msg("{car} misses a mine by an inch."),
    msg("{car} drives over a mine, and it stays quiet."),
    msg("{car} gets past a mine without setting it off."),
)
BURN = (
    msg("{car} lights the afterburner."),
    msg("{car} hits the afterburner."),
    msg("{car} trails a jet of flame: the afterburner is on."),
    msg("{car} spends an afterburner charge."),
    msg("{car} goes for the afterburner."),
    msg("{car} fires up the afterburner."),
    msg("{car} calls on the afterburner."),
    msg("{car} runs on the afterburner."),
)
STUNT = (
    msg("{car} tries a stunt."),
    msg("{car} does something that is not in the book."),
    msg("{car} takes a chance on a trick."),
    msg("{car} improvises."),
)
DROP_OIL = (
    msg("{car} spills oil on the road."),
    msg("{car} leaves a slick behind."),
    msg("{car} opens the oil valve."),
    msg("{car} oils the road."),
    msg("{car} dumps oil from the tail."),
    msg("{car} makes the road slippery with oil."),
)
DROP_ROUGH = (
    msg("{car} strews the road with rubble."),
    msg("{car} leaves rubble behind."),
    msg("{car} dumps a load of rubble."),
    msg("{car} spoils the surface with rubble."),
)
DROP_MINE = (
    msg("{car} lays a mine."),
    msg("{car} leaves a mine behind."),
    msg("{car} mines the road."),
    msg("{car} drops a mine from the tail."),
    msg("{car} puts down a present with a fuse."),
    msg("{car} sets a mine for whoever comes next."),
)
PIT_REPAIR = (
    msg("{car} stops in the pits: +{hp} HP."),
    msg("{car} hands the car to the mechanics: +{hp} HP."),
    msg("{car} is patched up in the pits: +{hp} HP."),
    msg("{car} stands in a pit box for repairs: +{hp} HP."),
    msg("{car} trades time for repairs: +{hp} HP."),
    msg("{car} takes a pit stop: +{hp} HP."),
)
PIT_STOP = (
    msg("{car} stops in the pits."),
    msg("{car} waits in a pit box."),
    msg("{car} takes a pit stop, with no repairs."),
)
