// The sheets that slide over the road: a rival, the list of rivals, the "if" and the radio.

import { badge, button, byId, fill, focusOn, icon, make, refill } from "./dom.js";
import { burns, hasCell, lanePart, moveParts } from "./order.js";
import { oddsInWords, sameSpot, whereabouts } from "./road.js";
import { capitalised, phrase, word } from "./words.js";

/**
 * @typedef {import("./link.js").Car} Car
 * @typedef {import("./order.js").Condition} Condition
 * @typedef {import("./dom.js").Child} Child
 */

const CONDITIONS = [
  ...["rams_me", "blocks_me", "in_range", "shot_at", "faster_than", "slower_than"],
  ...["lane_taken.left", "lane_taken.right", "lose_control"],
];
const LONGEST_RADIO = 500;

export class Sheets {
  /**
   * @param {import("./order.js").Order} order
   * @param {() => void} changed
   */
  constructor(order, changed) {
    this.order = order;
    this.plan = order.plan;
    this.changed = changed;
    this.dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
    this.dialog.onclick = (event) => {
      if (event.target === this.dialog) this.dialog.close();
    };
    /** @type {() => Child[]} */
    this.body = () => [];
  }

  /**
   * @param {Child[]} title
   * @param {() => Child[]} body Called again after each change.
   */
  open(title, body) {
    this.body = body;
    fill(byId("sheet-title"), ...title);
    fill(byId("sheet-body"), ...body());
    if (this.dialog.open) return byId("sheet-body").querySelector("button")?.focus();
    // The panel's buttons are made anew with each change, so the browser cannot go back to one.
    const opener = document.activeElement?.getAttribute("name");
    this.dialog.onclose = () => focusOn(byId("panel"), opener);
    this.dialog.showModal();
  }

  /** @param {() => void} change */
  apply(change) {
    change();
    this.changed();
    refill(byId("sheet-body"), ...this.body());
  }

  /**
   * A row that is on or off.
   * @param {string} name
   * @param {boolean} on
   * @param {() => void} change
   * @param {Child[]} details
   */
  toggle(name, on, change, ...details) {
    const words = make("span", "words", make("strong", "", word(name)), ...details);
    const row = button("row", () => this.apply(change), words, make("span", "tick", icon("check")));
    row.name = name;
    row.setAttribute("aria-pressed", String(on));
    return row;
  }

  /** A row for each rival, the nearest first. */
  rivalRows() {
    const { fire, toward } = this.order;
    const cars = this.plan.rivals.filter((car) => !car.wrecked || car.target);
    const distance = (/** @type {Car} */ car) => (car.wrecked ? 1000 : Math.abs(car.ahead));
    return cars
      .sort((a, b) => distance(a) - distance(b))
      .map((car) => {
        const chances = this.order.shot(car).guns.map((guns) => guns.chance);
        const [least, most] = [Math.min(...chances), Math.max(...chances)];
        const range = least === most ? `${most}%` : `${least}–${most}%`;
        const orders = Object.entries(toward).filter(([, other]) => other === car);
        const names = [...(fire.includes(car) ? ["fire"] : []), ...orders.map(([name]) => name)];
        const row = button(
          "row",
          () => this.rival(car),
          badge(car),
          make("span", "words", make("strong", "", car.name), make("small", "", whereabouts(car))),
          names.length > 0 && make("span", "chosen", names.map((name) => word(name)).join(", ")),
          chances.length > 0 && make("span", "hit", word("to_hit", { text: range })),
        );
        row.name = `rival-${this.plan.rivals.indexOf(car)}`;
        return row;
      });
  }

  rivals() {
    this.open([word("rivals")], () => [make("div", "list", ...this.rivalRows())]);
  }

  /** @param {Car} car */
  rival(car) {
    const state = car.wrecked ? "" : ` · ${word("health", { n: car.health })}`;
    const about = make("small", "", whereabouts(car) + state);
    this.open([badge(car), make("span", "words", make("strong", "", car.name), about)], () => [
      this.plan.inTruce && make("p", "hint", word("truce")),
      ...(this.plan.armed && car.target && !this.plan.inTruce ? this.fireRows(car) : []),
      ...(car.wrecked ? [] : this.drivingRows(car)),
      this.cellRow(car),
    ]);
  }

  /** @param {Car} car */
  fireRows(car) {
    const { order } = this;
    const { range, guns } = order.shot(car);
    const lines = guns.map(({ kind, count, damage, chance }) => {
      const name = capitalised(phrase(`gun.${kind}`));
      const words = make("span", "", word("guns", { name, n: count, damage }));
      return make("span", "guns", words, make("b", "", `${chance}%`));
    });
    const why = order.toward.tail ? "shot_unknown" : range ? "shot_from" : "no_shot";
    const note = make("small", "", word(why, { n: range }));
    const firing = order.fire.includes(car);
    const toggleRockets = () => {
      order.saveRockets = !order.saveRockets;
    };
    return [
      this.toggle("fire", firing, () => order.toggleFire(car), ...lines, note),
      firing &&
        make(
          "div",
          "options",
          this.secretRow(),
          this.plan.hasRockets && this.toggle("save_rockets", order.saveRockets, toggleRockets),
        ),
      firing && order.fire.length > 1 && make("p", "hint", word("guns_shared")),
    ];
  }

  secretRow() {
    return this.toggle("in_secret", this.order.secret, () => {
      this.order.secret = !this.order.secret;
    });
  }

  /** @param {Car} car */
  drivingRows(car) {
    const { toward } = this.order;
    const names = /** @type {const} */ (["ram", "block", "tail"]);
    return names.slice(this.plan.inTruce ? -1 : 0).map((name) => {
      const change = () => {
        toward[name] = toward[name] === car ? null : car;
      };
      return this.toggle(
        name,
        toward[name] === car,
        change,
        make("small", "", word(`${name}.about`)),
      );
    });
  }

  /**
   * A car covers its cell, so the move that ends there is offered here.
   * @param {Car} car
   */
  cellRow(car) {
    const moves = this.plan.moves.filter((move) => hasCell(move) && sameSpot(move.end, car.spot));
    const [move] = moves.sort((a, b) => b.clean - a.clean);
    if (!move) return null;
    const about = make(
      "small",
      "",
      `${capitalised(moveParts(move).join(", "))}: ${oddsInWords(move)}`,
    );
    const chosen = this.order.move === move && !this.order.toward.tail;
    return this.toggle("this_cell", chosen, () => this.order.tap(move), about);
  }

  radio() {
    const input = make("input", "");
    input.value = this.order.radio;
    input.maxLength = LONGEST_RADIO;
    input.name = "radio";
    input.autocomplete = "off";
    input.enterKeyHint = "done";
    input.addEventListener("input", () => {
      this.order.radio = input.value;
      this.changed();
    });
    this.open([word("radio")], () => [make("label", "field", word("radio.about"), input)]);
  }

  condition() {
    const blank = { when: "rams_me", car: "", n: this.order.move.speed };
    const condition = this.order.condition ?? {
      ...blank,
      speed: "",
      lanes: "",
      action: "",
      target: "",
    };
    this.open([word("if.title")], () => this.conditionFields(condition));
  }

  /** @param {Condition} condition */
  conditionFields(condition) {
    const template = phrase(`if.${condition.when}`, { car: "{car}", n: "{n}" });
    const cars = this.plan.rivals.flatMap((car, index) =>
      car.wrecked ? [] : [[`${index}`, car.name]],
    );
    const firing = condition.action === "fire";
    const anyTarget = firing ? "that_car" : "anyone";
    const targets =
      firing && !template.includes("{car}") ? cars : [["", phrase(anyTarget)], ...cars];
    if (!targets.some(([value]) => value === condition.target))
      condition.target = targets[0]?.[0] ?? "";
    const select = this.select.bind(this, condition);
    const remove = () => {
      this.order.condition = null;
      this.changed();
      this.dialog.close();
    };
    return [
      make(
        "div",
        "fields",
        select(
          "when",
          CONDITIONS.map((id) => [id, phrase(`if.${id}`, { car: phrase("someone"), n: "…" })]),
        ),
        template.includes("{car}") && select("car", [["", phrase("someone")], ...cars]),
        template.includes("{n}") &&
          select(
            "n",
            Array.from({ length: 41 }, (_, n) => [`${n}`, `${n}`]),
          ),
      ),
      make("h3", "", word("then")),
      make(
        "div",
        "fields",
        select("speed", this.speedOptions()),
        select("lanes", this.laneOptions()),
        select("action", this.actionOptions(cars.length > 0)),
        Boolean(condition.action) && select("target", targets),
      ),
      firing && this.secretRow(),
      Boolean(this.order.condition) && button("remove", remove, word("if.remove")),
    ];
  }

  speedOptions() {
    const speeds = this.plan.moves
      .filter((move) => hasCell(move) && !burns(move))
      .map((m) => m.speed);
    return [
      ["", word("as_planned")],
      ...["speed.max", "speed.safe", "speed.min"].map((id) => [id, phrase(id)]),
      ...[...new Set(speeds)].sort((a, b) => b - a).map((n) => [`${n}`, phrase("speed.n", { n })]),
    ];
  }

  laneOptions() {
    const shifts = [-2, -1, 0, 1, 2].map((n) => [`${n}`, lanePart(n) || phrase("lanes.same")]);
    return [["", word("as_planned")], ...shifts];
  }

  /** @param {boolean} anyRival */
  actionOptions(anyRival) {
    const actions =
      anyRival && !this.plan.inTruce ? [...(this.plan.armed ? ["fire"] : []), "ram", "block"] : [];
    return [["", word("nothing")], ...actions.map((name) => [name, word(name)])];
  }

  /**
   * @param {Condition} condition
   * @param {keyof Condition} key
   * @param {string[][]} options Each a value and its words.
   */
  select(condition, key, options) {
    const select = make("select", "", ...options.map(([value, words]) => new Option(words, value)));
    select.name = key;
    select.value = String(condition[key]);
    select.addEventListener("change", () =>
      this.apply(() => {
        Object.assign(condition, { [key]: key === "n" ? Number(select.value) : select.value });
        // An "if" that changes nothing is no part of the order.
        const acts = condition.speed || condition.lanes || condition.action;
        this.order.condition = acts ? condition : null;
        this.conditionFields(condition); // It mends a target that the new choice does not allow.
      }),
    );
    return make("label", `field field-${key}`, word(`if.field.${key}`), select);
  }
}
