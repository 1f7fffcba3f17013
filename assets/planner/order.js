// The order that the player is putting together, and its exact line.

import { oneLine } from "./link.js";
import { given, phrase, word } from "./words.js";

/**
 * @typedef {import("./link.js").Car} Car
 * @typedef {import("./link.js").Move} Move
 * @typedef {import("./link.js").Plan} Plan
 *
 * @typedef {object} Condition Each field but `n` is the id of a phrase or a car's index, or "".
 * @property {string} when
 * @property {string} car
 * @property {number} n
 * @property {string} speed The id of a phrase, or a number.
 * @property {string} lanes A number, to the left if negative.
 * @property {string} action
 * @property {string} target
 */

export class Order {
  /** @param {Plan} plan */
  constructor(plan) {
    this.plan = plan;
    this.move = plan.safest;
    /** The last move that the player tapped. The slider keeps to its lane. */
    this.tapped = plan.safest;
    /** @type {Record<"tail" | "ram" | "block", Car | null>} */
    this.toward = { tail: null, ram: null, block: null };
    /** @type {Car[]} */
    this.fire = [];
    this.secret = false;
    this.saveRockets = false;
    this.drop = "";
    /** @type {Condition | null} */
    this.condition = null;
    this.radio = "";
  }

  /** @param {Move} move */
  tap(move) {
    this.move = move;
    this.toward.tail = null;
    if (hasCell(move)) this.tapped = move;
  }

  /** The speeds that some move has, slowest first. */
  speeds() {
    const all = this.plan.moves.filter(hasCell).map((move) => move.speed);
    return [...new Set(all)].sort((a, b) => a - b);
  }

  /**
   * Takes the move at that speed which steers most like the last tapped one.
   * @param {number} speed
   */
  setSpeed(speed) {
    const { end, lanes } = this.tapped;
    const cost = (/** @type {Move} */ move) =>
      100 * Number(turning(move) !== turning(this.tapped)) +
      10 * Math.abs(move.lanes - lanes) +
      Math.abs(move.end.column - end.column);
    const moves = this.plan.moves.filter((move) => hasCell(move) && move.speed === speed);
    this.move = moves.sort((a, b) => cost(a) - cost(b))[0] ?? this.move;
    this.toward.tail = null;
  }

  /**
   * A target past the limit takes the place of the oldest.
   * @param {Car} car
   */
  toggleFire(car) {
    const others = this.fire.filter((target) => target !== car);
    const added = others.length === this.fire.length;
    this.fire = added ? [...others, car].slice(-this.plan.mostTargets) : others;
  }

  /**
   * Each kind of gun that can hit a rival from the end of the move, with its chance.
   * @param {Car} car
   */
  shot(car) {
    const range = this.toward.tail ? 0 : this.move.ranges[this.plan.rivals.indexOf(car)];
    const guns = this.plan.guns.map((kind) => ({ ...kind, chance: kind.chances[range] ?? 0 }));
    return { range, guns: range ? guns.filter((kind) => kind.chance) : [] };
  }

  /** The line for the open post, and the one with the secret fire, which may be empty. */
  lines() {
    const verb = this.secret ? "secret_fire" : "fire";
    const shots = this.fire.map((car) => phrase(verb, { car: car.said }));
    if (shots.length && this.saveRockets) shots.push(phrase("save_rockets"));
    const [head, driving, shot] = this.conditionParts(verb);
    const condition = (/** @type {string[]} */ parts) =>
      parts.length ? [`${head} ${parts.join(", ")}`] : [];
    const line = (/** @type {string[]} */ parts) =>
      parts.length ? `${phrase("heading", { n: this.plan.turn })} ${parts.join("; ")}` : "";
    const open = this.secret ? condition(driving) : [...shots, ...condition([...driving, ...shot])];
    return {
      open: line([...this.drivingParts(), ...open, ...this.radioParts()]),
      secret: line(this.secret ? [...shots, ...condition(shot)] : []),
    };
  }

  drivingParts() {
    const { tail, ram, block } = this.toward;
    return [
      ...(tail ? [phrase("tail.car", { car: tail.said })] : moveParts(this.move)),
      ...(ram ? [phrase("ram.car", { car: ram.said })] : []),
      ...(block ? [phrase("block.car", { car: block.said })] : []),
      ...(this.drop ? [phrase(`drop.${this.drop}`)] : []),
    ];
  }

  /**
   * The words of the "if", its driving, and its shot.
   * @param {string} verb
   * @returns {[string, string[], string[]]}
   */
  conditionParts(verb) {
    if (!this.condition) return ["", [], []];
    const { when, car, n, speed, lanes, action, target } = this.condition;
    const named = (/** @type {string} */ index, /** @type {string} */ other) =>
      index ? this.plan.rivals[Number(index)].said : phrase(other);
    const driving = [
      /^\d/.test(speed) ? phrase("speed.n", { n: speed }) : phrase(speed),
      lanes && (lanePart(Number(lanes)) || phrase("lanes.same")),
      action !== "fire" && phrase(`${action}.car`, { car: named(target, "anyone") }),
    ];
    return [
      phrase(`if.${when}`, { car: named(car, "someone"), n }),
      driving.filter((part) => part !== false).filter(Boolean),
      action === "fire" ? [phrase(verb, { car: named(target, "that_car") })] : [],
    ];
  }

  radioParts() {
    const closing = phrase("radio", { text: "" }).slice(-1);
    // A forum or a chat would take these signs for markup, and change the line.
    const plain = this.radio.replace(/[[<]/g, "(").replace(/[\]>]/g, ")");
    const text = oneLine(plain.replace(/[*_~|`\\]/g, " "));
    const quotes = new RegExp(`[${closing}«]`, "g");
    return text ? [phrase("radio", { text: text.replace(quotes, "'") })] : [];
  }

  /** The text for the post. A forum's has the secret shot in it, in a private block. */
  post() {
    const { open, secret } = this.lines();
    return secret && this.plan.privateTags ? `${open}\n${word("private", { text: secret })}` : open;
  }
}

/**
 * Whether a move is chosen by its cell. The way to the pits and a turn round have buttons.
 * @param {Move} move
 */
export function hasCell(move) {
  return !move.phrases.includes("pit") && !move.phrases.includes("turn_round");
}

/** @param {Move} move */
export function burns(move) {
  return move.phrases.includes("afterburner");
}

/** @param {Move} move */
function turning(move) {
  return move.phrases.find((id) => id === "crossing.left" || id === "crossing.right");
}

/** @param {number} lanes */
export function lanePart(lanes) {
  return lanes ? phrase(lanes < 0 ? "lanes.left" : "lanes.right", { n: Math.abs(lanes) }) : "";
}

/** @param {Move} move */
export function moveParts(move) {
  const speed = move.phrases.includes("pit") ? "" : phrase("speed.n", { n: move.speed });
  return [speed, lanePart(move.lanes), ...move.phrases.map((id) => phrase(id))].filter(Boolean);
}

/**
 * Safe, risky or dangerous, by the same percentages as on the board.
 * @param {Move} move
 */
export function grade(move) {
  if (move.clean === 100) return "sure";
  if (move.clean >= given.grades.safe) return "safe";
  return move.clean >= given.grades.risky ? "risky" : "bad";
}
