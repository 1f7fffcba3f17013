// The road ahead: its cells, the moves that end on them, the cars, and the way of the order.

import { badge, button, byId, fill, icon, make, makeSvg, symbol } from "./dom.js";
import { burns, grade, hasCell, moveParts } from "./order.js";
import { word } from "./words.js";

/**
 * @typedef {import("./link.js").Car} Car
 * @typedef {import("./link.js").Move} Move
 * @typedef {import("./link.js").Spot} Spot
 */

/** @type {Record<string, string>} */
const SURFACES = { f: "finish", p: "pit", x: "junction", w: "oncoming" };
/** @type {Record<string, string>} */
const SIGNS = { p: "P", w: "▼" };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

export class Road {
  /**
   * @param {import("./order.js").Order} order
   * @param {(move: Move) => void} choose
   * @param {(car: Car) => void} openRival
   */
  constructor(order, choose, openRival) {
    this.order = order;
    this.plan = order.plan;
    this.choose = choose;
    const { lanes, back } = this.plan.road;
    this.top = back + lanes[0].length - 1;
    byId("map").style.setProperty("--columns", String(lanes.length));
    byId("map").style.setProperty("--rows", String(lanes[0].length));
    byId("map").classList.toggle("narrow", lanes.length > 5);
    byId("lines").setAttribute("viewBox", `0 0 ${lanes.length} ${lanes[0].length}`);
    fill(byId("ground"), ...this.cells(), ...this.signs(), ...this.things());

    /** The safest move to each cell, with its button. */
    this.buttons = new Map(this.safestByCell().map((move) => [move, this.moveButton(move)]));
    fill(byId("moves"), ...this.buttons.values());
    byId("moves").onkeydown = (event) => this.step(event);
    this.cars = new Map(this.plan.rivals.map((car) => [car, this.rival(car, openRival)]));
    const { me } = this.plan;
    this.own = make("div", "car own", this.picture(me), tag(word("you"), me));
    this.own.style.setProperty("--colour", me.colour);
    this.ghost = make("div", "car ghost", this.picture(this.plan.me));
    const placed = [...this.cars].map(([car, element]) => car.spot && this.put(element, car.spot));
    fill(byId("cars"), this.put(this.own, { column: 0, row: 0 }), ...placed, this.ghost);

    const next = this.plan.corners.find((corner) => corner.beyond);
    const words = next && word("beyond", { name: cornerTitle(next), n: next.beyond });
    fill(byId("beyond"), words ?? "");
  }

  /**
   * @template {HTMLElement} T
   * @param {T} element
   * @param {Spot} spot
   */
  put(element, { column, row }) {
    element.style.setProperty("--x", String(Number(column) - this.plan.road.left));
    element.style.setProperty("--y", String(this.top - row));
    return element;
  }

  /**
   * The letter of a cell, or a space where there is no road.
   * @param {number} column
   * @param {number} row
   */
  letter(column, row) {
    const { lanes, left, back } = this.plan.road;
    return lanes[column - left]?.[row - back] ?? " ";
  }

  spots() {
    const { lanes, left, back } = this.plan.road;
    const all = lanes.flatMap((lane, x) =>
      [...lane].map((letter, y) => ({ column: left + x, row: back + y, letter })),
    );
    return all.filter(({ letter }) => letter !== " ");
  }

  /** @param {string} letter */
  cornerOf(letter) {
    return /[A-Z]/.test(letter) ? this.plan.corners[letter.charCodeAt(0) - 65] : undefined;
  }

  cells() {
    return this.spots().map(({ column, row, letter }) => {
      const corner = this.cornerOf(letter);
      const classes = [
        "cell",
        corner ? `corner grade-${corner.grade}` : (SURFACES[letter] ?? ""),
        this.letter(column - 1, row) === " " ? "left-edge" : "",
        this.letter(column + 1, row) === " " ? "right-edge" : "",
        corner && this.letter(column, row - 1) !== letter ? "entry" : "",
      ];
      const sign = letter in SIGNS && make("span", "", SIGNS[letter]);
      return this.put(make("div", classes.join(" "), sign), { column, row });
    });
  }

  /**
   * Numbers the rows by the speed that ends on each. A lane change in a corner shifts them.
   * @param {Move} move
   * @param {boolean} chosen
   */
  numberRows(move, chosen) {
    const [speeds, shift] = [this.order.speeds(), move.end.row - (move.path.length - 1)];
    const marks = Array.from({ length: Math.max(0, this.top) }, (_, index) => {
      const [row, speed] = [index + 1, index + 1 - (hasCell(move) ? shift : 0)];
      const here = chosen && row === move.end.row;
      const classes = `mark${speeds.includes(speed) ? " in-reach" : ""}${here ? " here" : ""}`;
      const words = here ? move.speed : speed > 0 ? speed : "";
      return this.put(make("span", classes, String(words)), { column: 0, row });
    });
    fill(byId("ruler"), ...marks);
  }

  /** Each corner's name, along the verge from where it begins. */
  signs() {
    const spots = this.spots().sort((a, b) => a.row - b.row);
    const starts = this.plan.corners
      .map((corner) => ({
        corner,
        row: spots.find((s) => this.cornerOf(s.letter) === corner)?.row,
      }))
      .flatMap(({ corner, row }) => (row === undefined ? [] : [{ corner, row }]))
      .sort((a, b) => a.row - b.row);
    // Corners on two branches may begin abreast, and their signs would cover each other.
    let free = this.plan.road.back;
    return starts.map(({ corner, row }, index) => {
      const from = Math.max(row, free);
      free = Math.max(from + 3, starts[index + 1]?.row ?? this.top + 1);
      const sign = make("span", `sign grade-${corner.grade}`, cornerTitle(corner));
      sign.style.setProperty("--length", String(free - from));
      return this.put(sign, { column: 0, row: from });
    });
  }

  things() {
    return this.plan.road.things.map((thing) => {
      const element = make("div", "thing");
      element.dataset.kind = thing.kind;
      return this.put(element, thing);
    });
  }

  safestByCell() {
    const plainness = (/** @type {Move} */ move) => move.phrases.length + Math.abs(move.lanes);
    const moves = this.plan.moves.filter(hasCell);
    moves.sort((a, b) => a.clean - b.clean || b.speed - a.speed || plainness(b) - plainness(a));
    const best = new Map(moves.map((move) => [`${move.end.column} ${move.end.row}`, move]));
    return [...best.values()].sort((a, b) => b.end.row - a.end.row || a.end.column - b.end.column);
  }

  /** @param {Move} move */
  moveButton(move) {
    const { column, row } = move.end;
    const lies = this.plan.road.things.some((t) => t.column === column && t.row === row);
    const covered = [this.plan.me, ...this.plan.rivals].some((car) => sameSpot(car.spot, move.end));
    const figure = make(
      "span",
      `figure ${grade(move)}`,
      burns(move) && icon("flame"),
      move.clean === 100 ? icon("check") : String(move.clean),
      move.clean < 100 && make("small", "", "%"),
      move.canWreck && make("span", "skull"),
    );
    const classes = `move${lies ? " beside" : ""}${covered ? " covered" : ""}`;
    const element = button(classes, () => this.choose(move), figure);
    element.setAttribute("role", "radio");
    element.setAttribute("aria-label", `${moveParts(move).join(", ")}: ${oddsInWords(move)}`);
    return this.put(element, move.end);
  }

  /** @param {Car} car */
  picture(car) {
    const picture = symbol("car", `body${car.oncoming ? " turned" : ""}`);
    picture.style.color = car.wrecked ? "#8a7c72" : car.colour;
    return picture;
  }

  /**
   * @param {Car} car
   * @param {(car: Car) => void} open
   */
  rival(car, open) {
    const name = car.wrecked ? make("span", "skull") : tag(car.name, car);
    const parts = [this.picture(car), badge(car), name, make("span", "sight", icon("target"))];
    const element = button(`car rival${car.wrecked ? " wrecked" : ""}`, () => open(car), ...parts);
    element.setAttribute("aria-label", `${car.name}: ${whereabouts(car)}`);
    element.setAttribute("aria-haspopup", "dialog");
    return element;
  }

  /**
   * An arrow key goes to the nearest lit cell that way.
   * @param {KeyboardEvent} event
   */
  step(event) {
    const [across, along] = ARROWS[event.key] ?? [0, 0];
    if (!across && !along) return;
    event.preventDefault();
    const from = this.order.move.end;
    const offsets = [...this.buttons.keys()].map((move) => {
      const [x, y] = [move.end.column - from.column, move.end.row - from.row];
      return { move, on: x * across + y * along, aside: Math.abs(x * along + y * across) };
    });
    const cost = (/** @type {{on: number, aside: number}} */ { on, aside }) => on + 3 * aside;
    const [nearest] = offsets.filter(({ on }) => on > 0).sort((a, b) => cost(a) - cost(b));
    if (!nearest) return;
    this.choose(nearest.move);
    this.buttons.get(nearest.move)?.focus();
  }

  /** Shows the order as it stands. */
  update() {
    const { move, toward, fire } = this.order;
    const end = toward.tail ? null : move.end;
    const focusable = [...this.buttons.keys()].find((other) => sameSpot(other.end, move.end));
    for (const [other, element] of this.buttons) {
      element.setAttribute("aria-checked", String(sameSpot(other.end, end)));
      element.tabIndex = sameSpot(other.end, (focusable ?? this.plan.safest).end) ? 0 : -1;
    }
    this.numberRows(move, Boolean(end));
    for (const [car, element] of this.cars) {
      element.classList.toggle("marked", [...fire, ...Object.values(toward)].includes(car));
    }
    this.put(this.ghost, move.end).hidden = !end || move.path.length < 2;
    const taken = this.plan.rivals.some((car) => sameSpot(car.spot, move.end));
    this.ghost.classList.toggle("on-a-car", taken);
    const ghosts = fire.map(
      (car) => car.end && this.put(make("div", "car ghost theirs", this.picture(car)), car.end),
    );
    fill(byId("targets"), ...ghosts);
    const shots = end ? fire.flatMap((car) => (car.end ? this.shotLines(end, car) : [])) : [];
    const way = end ? [this.line(move.path, "way-rim"), this.line(move.path, "way")] : [];
    byId("lines").style.color = this.plan.me.colour;
    fill(byId("lines"), ...way, ...shots);
  }

  /**
   * The way that a target takes if it keeps its speed, and the shot at it.
   * @param {Spot} from
   * @param {Car} car
   */
  shotLines(from, car) {
    const end = car.end ?? from;
    const way = this.line([car.spot ?? end, end], "their-way");
    way.style.color = car.colour;
    return [way, ...(this.order.shot(car).range ? [this.line([from, end], "shot")] : [])];
  }

  /**
   * @param {Spot[]} spots
   * @param {string} classes
   */
  line(spots, classes) {
    const left = this.plan.road.left;
    const points = spots.map(({ column, row }) => `${column - left + 0.5},${this.top - row + 0.5}`);
    return makeSvg("polyline", { class: classes, points: points.join(" ") });
  }

  /** Scrolls so that the driver's own car is near the bottom. */
  revealCar() {
    this.own.scrollIntoView({ block: "end", inline: "center" });
  }

  /** Scrolls no more than it takes to show the chosen cell. */
  reveal() {
    if (!this.ghost.hidden) this.ghost.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/**
 * @param {Spot | null} a
 * @param {Spot | null} b
 */
export function sameSpot(a, b) {
  return Boolean(a && b && a.column === b.column && a.row === b.row);
}

/**
 * A car's name and speed, beside it.
 * @param {string} name
 * @param {Car} car
 */
function tag(name, car) {
  return make("span", "tag", make("b", "", name), word("tag_speed", { n: car.speed }));
}

/** @param {import("./link.js").Corner} corner */
function cornerTitle({ name, side }) {
  return word(`corner.${side}`, { name }) || name;
}

/** @param {Move} move */
export function oddsInWords({ clean, crash, damage, canWreck, collides }) {
  if (clean === 100) return word("no_risk");
  const odds = collides ? word("collides") : word("odds", { clean, crash, damage });
  return canWreck ? `${odds}. ${word("can_wreck")}` : odds;
}

/** @param {Car} car */
export function whereabouts({ wrecked, ahead, speed }) {
  if (wrecked) return word("wreck");
  const place = ahead
    ? word(ahead > 0 ? "ahead" : "behind", { n: Math.abs(ahead) })
    : word("level");
  return `${place} · ${word("their_speed", { n: speed })}`;
}
