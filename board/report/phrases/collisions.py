"""Sentences for rams, blocks and crashes.

Those with one car open with its name in every language, so that they can follow a mishap and "and".
"""

from board.base.message import msg

RAM_LANDS = (
    msg("{car} swings at {other}, who cannot get clear."),
    msg("{car} throws the wheel over, and {other} has nowhere to go."),
    msg("{car} picks the moment, and {other} is too late to dodge."),
    msg("{car} lunges, and {other} fails to escape."),
    msg("{car} attacks from the side, and {other} reacts too slowly."),
    msg("{car} aims a side ram well: {other} cannot slip it."),
    msg("{car} cuts across, and {other} is caught."),
    msg("{car} leans in hard, and {other} dodges in vain."),
)
RAM_MISSES = (
    msg("{car} swings at {other}, who swerves clear."),
    msg("{car} goes for a side ram, but {other} sees it coming."),
    msg("{car} lunges sideways, but {other} is no longer there."),
    msg("{car} tries a side ram, and {other} slips it."),
    msg("{car} looks for contact, but {other} is quicker."),
    msg("{car} veers over, but {other} gets out of the way."),
    msg("{car} mistimes a ram, and {other} avoids it."),
    msg("{car} crowds a rival, but {other} will not be caught."),
)
RAMMED = (
    msg("{car} goes for a side ram, and {other} takes the blow."),
    msg("{car} yanks the wheel, and {other} is rammed in the flank."),
    msg("{car} slams sideways, and {other} is in the way."),
    msg("{car} rams from the side, and {other} feels it."),
    msg("{car} swings in on purpose, and {other} takes it on the door."),
    msg("{car} picks a fight, and {other} is hit in the side."),
)
BLOCK_BEATEN = (
    msg("{other} blocks, but {car} slips past."),
    msg("{other} defends, but {car} finds a gap."),
    msg("{other} weaves in vain: {car} gets round."),
    msg("{other} tries to shut the door, but {car} is quicker."),
    msg("{other} gets in the way, and {car} beats the block."),
)
BLOCK_SQUEEZED = (
    msg("{other} blocks, and {car} tries to squeeze through."),
    msg("{other} leaves little room, and {car} goes for it anyway."),
    msg("{other} defends hard, and {car} forces the issue."),
    msg("{other} narrows the gap, and {car} will not wait."),
)
BLOCK_HOLDS = (
    msg("{other} shuts the door on {car}."),
    msg("{other} stands firm, and {car} finds no way by."),
    msg("{other} reads the move, and {car} cannot pass."),
    msg("{other} covers the line, and {car} is stuck behind."),
    msg("{other} blocks well, and {car} fails to get round."),
)
REAR_EVADED = (
    msg("{other} charges from behind, but {car} darts aside."),
    msg("{other} is an inch from the bumper when {car} jinks away."),
    msg("{other} aims at the tail, but {car} sees it in the mirror."),
    msg("{other} goes for a rear ram, and {car} slips it."),
    msg("{other} bears down, and {car} steps out of the way."),
)
REAR_HALF_EVADED = (
    msg("{other} charges from behind, and {car} only half escapes."),
    msg("{other} aims at the tail, and {car} jinks late."),
    msg("{other} bears down, and {car} dodges clumsily."),
    msg("{other} goes for a rear ram, and {car} does not quite slip it."),
)
REAR_NOT_EVADED = (
    msg("{other} charges from behind, and {car} cannot get away."),
    msg("{other} aims at the tail, and {car} sees it too late."),
    msg("{other} bears down, and {car} fails to dodge."),
    msg("{other} goes for a rear ram, and {car} finds no escape."),
)
HEAD_ON_EVADED = (
    msg("{car} meets {other} nose to nose and swerves in time."),
    msg("{other} comes straight on, and {car} darts aside."),
    msg("{other} is dead ahead, and {car} gets out of the way."),
)
HEAD_ON_HALF_EVADED = (
    msg("{car} meets {other} nose to nose and swerves late."),
    msg("{other} comes straight on, and {car} only half escapes."),
    msg("{other} is dead ahead, and {car} dodges clumsily."),
)
HEAD_ON_NOT_EVADED = (
    msg("{car} meets {other} nose to nose and fails to swerve."),
    msg("{other} comes straight on, and {car} cannot get away."),
    msg("{other} is dead ahead, and {car} reacts too late."),
)
SIDE = (
    msg("{car} and {other} bang sides."),
    msg("{car} and {other} trade paint."),
    msg("{car} and {other} lock wheels."),
    msg("{car} and {other} grind along in a shower of sparks."),
    msg("{car} and {other} clash door to door."),
    msg("{car} and {other} come together with a crunch."),
    msg("{car} and {other} dent each other's flanks."),
    msg("{car} and {other} fail to share the road."),
    msg("{car} and {other} meet wing to wing."),
    msg("{car} and {other} scrape together."),
    msg("{car} and {other} rub shoulders, hard."),
    msg("{car} and {other} collide side on."),
)
REAR = (
    msg("{car} runs into the back of {other}."),
    msg("{car} closes too fast, and {other} takes it in the tail."),
    msg("{car} catches up with a bang, and {other} gets a shove."),
    msg("{car} arrives nose first, and {other} takes it on the bumper."),
    msg("{car} and {other} collide nose to tail."),
    msg("{car} shunts {other} from behind."),
    msg("{car} runs out of room, and {other} is hit from behind."),
    msg("{car} thumps the car ahead, and {other} feels it."),
)
HEAD_ON = (
    msg("{car} and {other} crash head-on!"),
    msg("{car} and {other} meet bonnet to bonnet!"),
    msg("{car} and {other} drive straight into each other!"),
)
CROSSING = (
    msg("{car} smashes into the side of {other} at the crossing!"),
    msg("{car} and {other} reach the crossing together, and collide!"),
    msg("{car} comes through the crossing, and {other} is right across the way!"),
    msg("{car} and {other} cannot both have the crossing: a crash!"),
)
WALL_GLANCE = (
    msg("{car} scrapes along the wall."),
    msg("{car} bounces off the wall."),
    msg("{car} leaves paint on the barrier."),
    msg("{car} strikes sparks from the wall."),
    msg("{car} clouts the barrier."),
    msg("{car} grazes the wall."),
    msg("{car} dents a flank on the barrier."),
    msg("{car} rubs against the fence."),
    msg("{car} slaps the wall side on."),
    msg("{car} grinds along the barrier."),
    msg("{car} tests the fence with a door."),
    msg("{car} clips the wall with a wing."),
    msg("{car} leans on the barrier."),
    msg("{car} skins a flank on the wall."),
    msg("{car} finds the edge of the road the hard way."),
    msg("{car} thumps the fence."),
)
WALL_CRASH = (
    msg("{car} slams into the wall!"),
    msg("{car} goes nose first into the wall!"),
    msg("{car} buries the nose in the barrier!"),
    msg("{car} rams the fence!"),
    msg("{car} crumples the bonnet on the wall!"),
    msg("{car} stops dead against the barrier!"),
    msg("{car} hits the wall square on!"),
    msg("{car} piles into the fence!"),
    msg("{car} meets the barrier head-on!"),
    msg("{car} ends up in the wall!"),
)
WRECK_GLANCE = (
    msg("{car} clips a wreck."),
    msg("{car} scrapes past a wreck."),
    msg("{car} bounces off a wreck."),
)
WRECK_CRASH = (
    msg("{car} ploughs into a wreck!"),
    msg("{car} goes nose first into a wreck!"),
    msg("{car} stops dead against a wreck!"),
)
OBSTACLE_GLANCE = (
    msg("{car} clips an obstacle."),
    msg("{car} scrapes along an obstacle."),
    msg("{car} bounces off an obstacle."),
)
OBSTACLE_CRASH = (
    msg("{car} ploughs into an obstacle!"),
    msg("{car} goes nose first into an obstacle!"),
    msg("{car} stops dead against an obstacle!"),
)
SPIN = (
    msg("{car} spins to a stop!"),
    msg("{car} pirouettes and stops in mid-road!"),
    msg("{car} comes to rest in a cloud of tyre smoke!"),
    msg("{car} whirls round to a standstill!"),
)
SHOVE = (
    msg("{car} shoves into a wreck."),
    msg("{car} puts the nose to a wreck and pushes."),
    msg("{car} bulldozes a wreck."),
)
OIL = (msg("{car} comes to grief on the oil."),)
ROUGH = (
    msg("{car} is shaken up on rough ground."),
    msg("{car} rattles over the bumps."),
    msg("{car} pounds the suspension on rough ground."),
    msg("{car} bottoms out on a bump."),
    msg("{car} bounces across broken road."),
    msg("{car} counts the potholes."),
)
MINE = (
    msg("{car} hits a mine!"),
    msg("{car} sets off a mine!"),
    msg("{car} finds a mine with a wheel!"),
    msg("{car} is tossed by a mine!"),
    msg("{car} drives into the blast of a mine!"),
)
WRECKED = (
    msg("{car} is wrecked and out of the race."),
    msg("{car} is out: the cockpit is gone."),
    msg("{car} is left with a wreck."),
    msg("{car} goes no farther: the car is destroyed."),
    msg("{car} retires in a heap of scrap."),
    msg("{car} loses the cockpit, and the race with it."),
    msg("{car} drops out, with the car beyond repair."),
)
WRECKED_WITH_SPARE = (
    msg("{car} is wrecked, and goes on in a spare car."),
    msg("{car} loses the car, but is given a spare."),
    msg("{car} climbs out of the wreck and into a spare car."),
    msg("The car is destroyed, so {car} takes a spare."),
    msg("{car} loses the cockpit, but not the race: a spare car is ready."),
)
TOWED = (
    msg("{car}: the wreck is towed away."),
    msg("{car}: the marshals clear the wreck."),
    msg("{car}: the wreck is hauled off the track."),
    msg("{car}: the tow truck comes for the car."),
)
SHOT_AWAY = (
    msg("{car}: the wreck is shot to pieces."),
    msg("{car}: gunfire leaves nothing of the wreck."),
)
SHOVED_AWAY = (
    msg("{car}: the wreck is pushed off the road."),
    msg("{car}: the wreck is shunted out of the way."),
)
