"""The autopilot style `racer`, which plans its race to the flag.

`graph` lists every move on a track, `plan` finds the expected turns to the flag from every place,
and `choice` takes the plan's best moves and weighs them against the cars nearby.
"""
