"""Where a car's parts are on the screen, and where its turrets point."""

from board.render.actors.action.particles import toward
from board.render.actors.art.parts import GUNS, CarPart, assemble
from board.render.camera import Point
from board.render.timeline.tokens import Token, TurretAim
from board.rules.public.view import OpenShot

_BARREL = 0.85
"""In slot lengths."""


class Mounts:
    def __init__(self, token: Token, at: Point, length: float) -> None:
        self.token, self.length = token, length
        # A car and all that is on it move by the same whole pixels, or they would tremble.
        self.at = complex(round(at[0]), round(at[1]))
        self.assembly = assemble(token.modules)
        self.pitch = length / self.assembly.span
        self._to_screen = toward(token.angle + 90) * self.pitch

    def place(self, part: CarPart, beyond: complex = 0j) -> complex:
        """`beyond` is in slot lengths from the part: to the car's right + to its tail * j."""
        return self.at + (complex(*part.at) + beyond) * self._to_screen

    def turrets(self) -> list[tuple[CarPart, float]]:
        """Each live gun, and its angle on the screen."""
        found = []
        for part in self.assembly.live(*GUNS):
            angle = 0.0
            for aim in self._aims_of(part):
                angle += (aim.angle - angle) * aim.swung
            found.append((part, self.token.angle + angle))
        return found

    def muzzles(self, shot: OpenShot, mark: complex) -> list[complex]:
        """Of the guns that fire this shot. One that the GM has typed in has no turret."""
        firing = [p for p in self._guns() if any(aim.shot is shot for aim in self._aims_of(p))]
        pivots = [self.place(part) for part in firing] or [self.at]
        reach = self.pitch * _BARREL
        return [at + (mark - at) / (abs(mark - at) or 1) * reach for at in pivots]

    def _guns(self) -> list[CarPart]:
        return [part for part in self.assembly.parts if part.slot in self.token.armed]

    def _aims_of(self, part: CarPart) -> tuple[TurretAim, ...]:
        """The guns of a kind share the targets out among them."""
        aims = tuple(aim for aim in self.token.aims if aim.shot.gun == part.kind)
        guns = [gun for gun in self._guns() if gun.kind == part.kind]
        if not aims or part not in guns:
            return ()
        return aims[guns.index(part) % len(aims) :: len(guns)]
