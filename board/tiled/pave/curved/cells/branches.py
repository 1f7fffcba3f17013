"""Leads a branch out of one road and into another, as a slip road does."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from board.base.message import msg
from board.tiled.pave.curved.cells.roadway import STAGGER, Roadway, Slip
from board.tiled.pave.curved.lines.curve import STEP, Array, CentreLine, eased
from board.tiled.pave.curved.lines.relax import PARTING, PINNED, VERGE, tightest_radius
from board.tiled.pave.curved.sketch import refusal
from board.track.curved.shape import SAMPLES_PER_ROW
from board.track.terms import OTHER_SIDE, SIGN, Side

# A branch that stops this many cells short of a road is meant to reach it.
_REACH = 3
# How many rows a fork may be moved to find room.
_SEARCH = 24
# Worth so many rows of moving: a row of a corner that it takes or passes, a cell of the drawn
# line that is replaced, a tile of ground between that and the branch, a tile of verge that the
# branch lacks, and the tightest bend.
_IN_A_CORNER, _REDRAWN, _STRAYING, _CROWDING, _TIGHTEST = 1.5, 1.2, 1, 3, 20
# And a slip road that gains or loses a lane on every row, for want of room.
_ABRUPT = 12
_LANE_LENGTHS = 0.62, 1.42
# A branch that keeps this near its road's middle is on neither side of it.
_ON_THE_ROAD = 0.4


class MainRoad(NamedTuple):
    """A road that a branch may meet."""

    road: Roadway
    corners: Array
    crossings: Array
    """Masks of its rows."""


class _End(NamedTuple):
    slip: Slip
    lead: Array
    """From the slip road's end to the drawn line."""
    resumes: int
    """The sample at which the drawn line takes over."""


def meeting_place(
    line: CentreLine, end: int, sites: Sequence[MainRoad]
) -> tuple[MainRoad, int] | None:
    """The road at a line's first or last point, and its sample there."""
    found = []
    for site in sites:
        host = site.road.line
        ground = abs(host.points - line.points[end]) - np.maximum(host.left, host.right)
        # Of two roads at one place, it means the one that runs its way.
        cost = ground - (host.tangents * line.tangents[end].conj()).real
        cost[ground > _REACH + line.left[end]] = np.inf
        if np.isfinite(cost.min()):
            found.append((cost.min(), site, int(cost.argmin())))
    return min(found, key=lambda option: option[0])[1:] if found else None


def set_aside(line: CentreLine, sites: Sequence[MainRoad]) -> CentreLine:
    """A pit lane that is traced to scale lies on its road, and is moved out to its side."""
    place = meeting_place(line, 0, sites)
    assert place
    host = place[0].road.line
    beside, offsets = _beside(host, place[1], line.points)
    sign = np.sign(offsets.mean())
    clear = (host.right if sign > 0 else host.left)[beside] + line.left + 2 * VERGE
    if abs(offsets.mean()) < _ON_THE_ROAD or (abs(offsets) > clear).any():
        return line
    from_end = np.minimum(line.stations, line.length - line.stations)
    shift = sign * (clear - sign * offsets) * eased(from_end / PARTING)
    return line.moved(line.points + 1j * host.tangents[beside] * shift).smoothed(1).resampled()


def attached(line: CentreLine, sites: Sequence[MainRoad]) -> tuple[CentreLine, Slip, Slip]:
    """The line with its ends reshaped, and its fork and join, which are added to their roads."""
    ends = []
    for leaves in (True, False):
        ends.append(_end(line, leaves, sites))
        ends[-1].slip.host.slips.append(ends[-1].slip)
    fork, join = ends
    body = slice(fork.resumes, len(line.points) - join.resumes)
    points = np.concatenate((fork.lead, line.points[body], join.lead[::-1]))
    left, right = (
        np.concatenate(([side[0]] * len(fork.lead), side[body], [side[-1]] * len(join.lead)))
        for side in (line.left, line.right)
    )
    shaped = CentreLine(points, left, right, closed=False).resampled()
    shaped.points[:PINNED], shaped.points[-PINNED:] = points[:PINNED], points[-PINNED:]
    return shaped, fork.slip, join.slip


def _end(line: CentreLine, leaves: bool, sites: Sequence[MainRoad]) -> _End:
    """Finds where one end of a branch meets its road.

    A join is a fork seen backward, so `way` turns both roads round.
    """
    way, end = (1, 0) if leaves else (-1, -1)
    place = meeting_place(line, end, sites)
    assert place
    site, sample = place
    host, half = site.road, len(line.points) // 2
    points, tangents = line.points[::way][:half], way * line.tangents[::way][:half]
    width = round(line.left[end] + line.right[end])
    clear, beside, side = _clear_of(host, sample, points, width)
    agreement = (tangents[clear] * (way * host.line.tangents[beside]).conj()).real
    if agreement < -0.75:
        message = msg(
            "This end of a branch meets the road against its traffic. Bend it the way that cars "
            "go, or set “reverse” if the whole line is drawn backward."
        )
        raise refusal(line.points[end], message)
    radius = float(tightest_radius(line)[end])
    own = (line.left if side == "right" else line.right)[end]
    options = []
    for cost, slip in _slips(site, sites, side, beside, width, leaves):
        reach = host.edge(slip.gore - leaves, side) + SIGN[side] * own
        start = host.point(slip.gore, reach)
        heading = way * host.heading(slip.gore)
        pinned = start + heading * STEP * np.arange(PINNED)
        for resumes in range(clear, min(half, clear + round(_SEARCH / 2 / STEP)), 3):
            lead = _bezier(pinned[-1], heading, points[resumes], tangents[resumes])
            steps = np.diff(lead)
            bending = radius * abs(np.angle(steps[1:] * steps[:-1].conj()) / abs(steps[1:])).max()
            if bending < 1:
                strays = abs(points[clear : resumes + 1, None] - lead).min(axis=1).sum() * STEP
                price = cost + _STRAYING * strays + _REDRAWN * (resumes - clear) * STEP
                price += _TIGHTEST * bending**2 + _CROWDING * _crowding(lead, host, abs(reach))
                options.append((price, _End(slip, np.append(pinned, lead[1:-1]), resumes)))
    if not options:
        message = msg(
            "There is no room here for a branch to meet the road. Move this end of it to a longer "
            "straight, clear of crossings, other branches and changes of width."
        )
        raise refusal(line.points[end], message)
    return min(options, key=lambda option: option[0])[1]


def _crowding(lead: Array, host: Roadway, reach: float) -> float:
    """The area by which a branch would have to be pushed away from its road."""
    steps = abs(np.diff(lead))
    needed = reach + 2 * VERGE * eased(np.cumsum(steps) / PARTING)
    distances = abs(lead[1:, None] - host.line.points[::SAMPLES_PER_ROW]).min(axis=1)
    return float((np.maximum(needed - distances, 0) * steps).sum())


def _slips(
    site: MainRoad, sites: Sequence[MainRoad], side: Side, beside: int, width: int, leaves: bool
) -> Iterator[tuple[float, Slip]]:
    """Yields the slip roads that have room near a sample, each with how poor a place it is."""
    host = site.road
    staggers = (STAGGER, 1) if width > 1 else (STAGGER,)
    for stagger, back in product(staggers, range(-_SEARCH // 4, _SEARCH)):
        gore = round(beside / SAMPLES_PER_ROW) + (-back if leaves else back)
        slip = Slip(host, side, gore % host.rows, width, leaves, stagger)
        if (host.closed or 0 < gore < host.rows) and _has_room(slip, site, sites):
            passed = range(gore, gore + back) if leaves else range(gore - back, gore)
            in_corners = site.corners[host.wrapped(slip.span) + host.wrapped(passed)].sum()
            yield abs(back) + _IN_A_CORNER * in_corners + _ABRUPT * (stagger < STAGGER), slip


def _beside(line: CentreLine, sample: int, points: Array) -> tuple[Array, Array]:
    """Finds the road's sample beside each point, and how far to the right of it the point is."""
    beside, offsets = [], []
    for point in points:
        # Followed from sample to sample, so as not to jump to another stretch.
        near = abs(line.gap(line.stations, line.stations[sample])) < 4
        sample = int(np.where(near, abs(line.points - point), np.inf).argmin())
        across = ((point - line.points[sample]) * line.tangents[sample].conj()).imag
        beside.append(sample)
        offsets.append(math.copysign(abs(point - line.points[sample]), across))
    return np.array(beside), np.array(offsets)


def _clear_of(host: Roadway, sample: int, points: Array, width: int) -> tuple[int, int, Side]:
    """The first point that is clear of the road, the road's sample beside it, and the side."""
    line = host.line
    beside, offsets = _beside(line, sample, points)
    distances = np.abs(offsets)
    distances[: distances[: round(2 * _REACH / STEP)].argmin()] = 0
    edges = max(line.left[beside[0]], line.right[beside[0]]) + width / 2
    if distances.max() < edges / 2:
        message = msg("This branch lies on the road that it meets. Draw it farther out.")
        raise refusal(points[0], message)
    clear = int(np.argmax(distances >= min(edges + 2 * VERGE, 0.95 * distances.max())))
    return clear, int(beside[clear]), "right" if offsets[clear] > 0 else "left"


def _has_room(slip: Slip, site: MainRoad, sites: Sequence[MainRoad]) -> bool:
    host = slip.host
    around = range(slip.span.start - 1, slip.span.stop + 1)
    rows = host.wrapped(around)
    busy = site.crossings | host.mask(other.span for other in host.slips)
    if len(rows) < len(around) or busy[host.wrapped(slip.span)].any():
        return False
    if len({host.own_lanes(row) for row in rows}) > 1:
        return False
    outermost = host.base + slip.lanes[-1] + 0.5
    # The road must not bend into the branch just past the gore, either.
    parting = host.wrapped(range(slip.gore - 3, slip.gore + 3))
    toward = SIGN[slip.side] * np.maximum(SIGN[slip.side] * host.turns[parting], 0)
    farthest = host.edge(slip.rows.start, OTHER_SIDE[slip.side]) + SIGN[slip.side] / 2
    turns = host.turns[rows]
    lengths = 1 - np.concatenate((turns * outermost, turns * farthest, toward * outermost))
    if lengths.min() < _LANE_LENGTHS[0] or lengths.max() > _LANE_LENGTHS[1]:
        return False
    lane = np.array([host.point(row + 0.5, outermost) for row in slip.rows])
    for other in (site.road.line for site in sites):
        between = lane[:, None] - other.points
        edges = np.where((between * other.tangents.conj()).imag > 0, other.right, other.left)
        oncoming = (other.tangents * host.heading(slip.gore).conjugate()).real < 0
        if (abs(between) - edges < np.where(oncoming, 0.5 + VERGE, 0.3)).any():
            return False
    return True


def _bezier(start: complex, heading: complex, end: complex, onward: complex) -> Array:
    # This makes it an arc, where one fits.
    turn = max(abs(np.angle(onward / heading)), math.pi / 3)
    pull = abs(end - start) / 3 / math.cos(turn / 4) ** 2 + 1e-6
    t = np.linspace(0, 1, 8 + int(4 * abs(end - start)))
    controls = start, start + pull * heading, end - pull * onward, end
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
    return np.asarray(sum(w * c for w, c in zip(weights, controls, strict=True)))
