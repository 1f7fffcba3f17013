// Reads one driver's turn from a link. board/publish/planner/plan.py writes it.

/**
 * @typedef {{column: number, row: number}} Spot
 *
 * @typedef {object} Car
 * @property {string} name
 * @property {string} said How an order's line names the driver.
 * @property {string} colour
 * @property {number} number
 * @property {number} speed
 * @property {boolean} wrecked
 * @property {number} health A percentage.
 * @property {number} ahead Cells ahead of the driver's own car.
 * @property {boolean} target It can be shot at.
 * @property {boolean} oncoming
 * @property {Spot | null} spot
 * @property {Spot | null} end Where it will stand if it keeps its speed and lane.
 *
 * @typedef {object} Move
 * @property {number} speed
 * @property {number} lanes
 * @property {string[]} phrases What its line says besides the speed and the lanes.
 * @property {(string | number)[]} checks Each a kind, or the index of a corner.
 * @property {Spot[]} path
 * @property {Spot} end
 * @property {number} clean A percentage, as `crash` is.
 * @property {number} crash
 * @property {number} damage
 * @property {boolean} canWreck
 * @property {boolean} collides
 * @property {number[]} ranges To each rival, or 0 if there is no shot.
 *
 * @typedef {{name: string, grade: number, side: string, beyond: number}} Corner
 * @typedef {{kind: string, count: number, damage: number, chances: number[]}} Guns
 * @typedef {ReturnType<typeof unpack>} Plan
 */

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
// Far above anything that the board writes. They stop a forged link from freezing the page.
const LONGEST_LINK = 40_000;
const LONGEST_TEXT = 400_000;
const MOST_CELLS = 20_000;

/** A link that cannot be opened. Its message is the key of the words that say why. */
export class LinkError extends Error {}

/**
 * @param {string} text What follows the "#".
 * @param {number} format The one that this page reads.
 * @returns {Promise<Plan>}
 */
export async function readLink(text, format) {
  const [, version, digits] = /^(\d+)x([0-9A-Za-z]+)/.exec(text) ?? [];
  if (version && Number(version) !== format) {
    throw new LinkError(Number(version) > format ? "newer_link" : "older_link");
  }
  const modern =
    "DecompressionStream" in window && CSS.supports("color: color-mix(in srgb, red, red)");
  if (!modern) throw new LinkError("old_browser");
  if (!digits || digits.length > LONGEST_LINK) throw new LinkError("cut_link");
  return unpack(JSON.parse(await inflate(fromBase62(digits))));
}

/** @param {string} digits */
function fromBase62(digits) {
  let number = 0n;
  for (const digit of digits) number = number * 62n + BigInt(DIGITS.indexOf(digit));
  const pairs = number.toString(16).match(/../g) ?? [];
  return Uint8Array.from(pairs, (pair) => Number.parseInt(pair, 16));
}

/**
 * Throws if the checksum is wrong, as that of a cut link is.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function inflate(bytes) {
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = inflated.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    if (text.length > LONGEST_TEXT) throw new LinkError("cut_link");
  }
  return text;
}

/**
 * Undoes `packed` of plan.py.
 * @param {string} text
 */
function numbers(text) {
  const found = [];
  let [last, bits, weight] = [0, 0, 1];
  for (const character of text) {
    const digit = character.charCodeAt(0) - 63;
    bits += (digit % 32) * weight;
    weight *= 32;
    if (digit < 32) {
      last += bits % 2 ? -(bits + 1) / 2 : bits / 2;
      found.push(last);
      [bits, weight] = [0, 1];
    }
  }
  return found;
}

/**
 * A name on one line, with no marks that would reverse the text after it.
 * @param {unknown} text
 */
export function oneLine(text) {
  return String(text)
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/**
 * @param {any[][]} columns
 * @returns {any[][]}
 */
function transposed(columns) {
  return columns[0].map((_, index) => columns.map((column) => column[index]));
}

/**
 * @param {[number, number] | 0} pair
 * @returns {Spot | null}
 */
function spotOf(pair) {
  return pair ? { column: Number(pair[0]), row: Number(pair[1]) } : null;
}

/**
 * @param {any[]} fields
 * @returns {Car}
 */
function carOf([name, said, colour, number, speed, health, ahead, flags, spot, end]) {
  return {
    name: oneLine(name),
    said: oneLine(said || name),
    colour: /^[0-9a-f]{6}$/i.test(colour) ? `#${colour}` : "#888888",
    number: Number(number),
    speed: Number(speed),
    wrecked: speed < 0,
    health: Number(health),
    ahead: Number(ahead),
    target: Boolean(flags & 1),
    oncoming: Boolean(flags & 2),
    spot: spotOf(spot),
    end: spotOf(end),
  };
}

/**
 * @param {number[]} bends For each step, how it differs from one straight ahead.
 * @param {number} steps
 */
function pathOf(bends, steps) {
  if (!(steps >= 0 && steps <= 400)) throw new LinkError("cut_link");
  const path = [{ column: 0, row: 0 }];
  for (let step = 0; step < steps; step++) {
    const { column, row } = path[step];
    const [across, along] = [bends[2 * step] ?? 0, bends[2 * step + 1] ?? 0];
    path.push({ column: column + across, row: row + 1 + along });
  }
  return path;
}

/**
 * @param {[string[][], (string | number)[][], number, string[], string[]]} tables
 * @returns {Move[]}
 */
function movesOf([phrases, checks, , routes, columns]) {
  const [rows, bends] = [transposed(columns.map(numbers)), routes.map(numbers)];
  if (rows.length > MOST_CELLS) throw new LinkError("cut_link");
  return rows.map(([speed, lanes, says, meets, route, short, flags, ...figures]) => {
    const [clean, crash, damage, ...ranges] = figures;
    const path = pathOf(bends[route], speed - short);
    return {
      ...{ speed, lanes, path, clean, crash, damage, ranges },
      phrases: phrases[says].map(String),
      checks: checks[meets],
      end: path[path.length - 1],
      canWreck: Boolean(flags & 1),
      collides: Boolean(flags & 2),
    };
  });
}

/** @param {[number, number, string[], [string, number, number][]]} fields */
function roadOf([left, back, lanes, things]) {
  if (!(lanes.length * lanes[0].length <= MOST_CELLS)) throw new LinkError("cut_link");
  return {
    left: Number(left),
    back: Number(back),
    /** A text for each column, with a letter for each cell. */
    lanes: lanes.map(String),
    things: things.map(([kind, column, row]) => ({ kind: String(kind), column, row })),
  };
}

/** @param {any[]} data */
function unpack([race, standing, options, cars, corners, road, arms, tables]) {
  const [language, privateTags, title, turn] = race;
  const [lap, laps, hp, mostTargets] = standing.map(Number);
  const [drops, pitsAhead, pitsSide, notes] = options;
  const [me, ...rivals] = transposed(cars).map(carOf);
  const moves = movesOf(tables);
  return {
    language: String(language),
    /** The forum hides a secret shot inside the post. Elsewhere it is sent apart. */
    privateTags: Boolean(privateTags),
    title: oneLine(title),
    turn: Number(turn),
    /** @type {number} */ lap,
    /** @type {number} */ laps,
    /** @type {number} */ hp,
    /** @type {number} */ mostTargets,
    /** @type {string[]} */ drops: drops.map(String),
    pitsAhead: Number(pitsAhead),
    pitsSide: String(pitsSide ?? "ahead"),
    /** @type {string[]} */ notes: notes.map(oneLine),
    me,
    rivals,
    /** @type {Corner[]} */
    corners: corners.map((/** @type {any[]} */ [name, grade, side, beyond]) => {
      return { name: oneLine(name), grade: Number(grade), side, beyond: Number(beyond) };
    }),
    road: roadOf(road),
    armed: Boolean(arms[0]),
    inTruce: Boolean(arms[3]),
    hasRockets: Boolean(arms[1]),
    /** @type {Guns[]} */
    guns: arms[2].map((/** @type {any[]} */ [kind, count, damage, chances]) => {
      return { kind, count, damage, chances: numbers(chances) };
    }),
    moves,
    safest: moves[tables[2]],
  };
}
