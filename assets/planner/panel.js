// The panel under the road: the odds, the speed, the tools, and the line to copy.

import { button, byId, fill, icon, make, refill } from "./dom.js";
import { burns, grade, hasCell, moveParts } from "./order.js";
import { Road } from "./road.js";
import { Sheets } from "./sheets.js";
import { capitalised, phrase, word } from "./words.js";

export class Panel {
  /** @param {import("./order.js").Order} order */
  constructor(order) {
    this.order = order;
    this.plan = order.plan;
    this.sheets = new Sheets(order, () => this.update());
    const choose = (/** @type {import("./link.js").Move} */ move) =>
      this.drive(() => order.tap(move));
    this.road = new Road(order, choose, (car) => this.sheets.rival(car));
    this.speeds = order.speeds();
    this.slider = /** @type {HTMLInputElement} */ (byId("speed"));
    this.slider.max = String(this.speeds.length - 1);
    this.slider.oninput = () => this.shift(0);
    byId("slower").onclick = () => this.shift(-1);
    byId("faster").onclick = () => this.shift(1);
    byId("copy").onclick = () => this.copy("copy", "line");
    byId("copy-secret").onclick = () => this.copy("copy-secret", "secret-line");
    byId("notes").hidden = !this.plan.notes.length;
    fill(byId("notes"), this.plan.notes.join(" "));
    this.update();
    this.road.revealCar();
    byId("hint").hidden = order.move.canWreck;
  }

  /** @param {() => void} change Changes the move. */
  drive(change) {
    change();
    this.update();
    this.road.reveal();
  }

  /** @param {number} steps From where the slider stands. */
  shift(steps) {
    const speed = this.speeds[this.slider.valueAsNumber + steps];
    if (speed !== undefined) this.drive(() => this.order.setSpeed(speed));
  }

  update() {
    const { order, plan } = this;
    this.road.update();
    byId("hint").hidden = true;
    fill(byId("odds"), ...(order.toward.tail ? this.following() : this.odds()));
    const at = this.speeds.findLastIndex((speed) => speed <= order.move.speed);
    this.slider.value = String(Math.max(0, at));
    this.slider.setAttribute("aria-valuetext", phrase("speed.n", { n: order.move.speed }));
    refill(byId("tools"), ...this.tools());
    refill(byId("rivals"), ...this.sheets.rivalRows());
    const secret = plan.privateTags ? "" : order.lines().secret;
    fill(byId("line"), order.post());
    fill(byId("secret-line"), secret);
    byId("secret").hidden = !secret;
    this.label("copy", "copy", word("copy"));
    this.label("copy-secret", "lock", word("copy_secret"));
    fill(byId("status"));
  }

  following() {
    const title = capitalised(phrase("tail.car", { car: this.order.toward.tail?.name ?? "" }));
    return [make("h2", "", title), make("p", "unknown", word("tail.odds"))];
  }

  odds() {
    const { move, toward } = this.order;
    const { hp } = this.plan;
    const stat = (/** @type {string} */ name, /** @type {string} */ value, classes = "") =>
      make(
        "p",
        `stat ${name} ${classes}`,
        make("b", "", value),
        " ",
        make("span", "", word(name, { hp })),
      );
    const bar = make("div", "bar", make("i", "clean"), make("i", "slip"), make("i", "crash"));
    bar.style.setProperty("--clean", `${move.clean}%`);
    bar.style.setProperty("--crash", `${move.collides ? 100 : move.crash}%`);
    const wreck = make("p", "floating warning", make("span", "skull"), word("can_wreck"));
    const caveat = word(toward.ram || toward.block ? "contest" : "not_counted");
    return [
      make("h2", "", this.moveTitle()),
      move.canWreck && wreck,
      make(
        "div",
        "stats",
        stat("clean", `${move.clean}%`, grade(move)),
        stat("crash", `${move.collides ? 100 : move.crash}%`, move.crash ? "bad" : ""),
        stat("damage", move.damage ? word("at_most", { n: move.damage }) : "0"),
      ),
      bar,
      make("p", "checks", make("span", "", this.checks()), " ", make("span", "caveat", caveat)),
    ];
  }

  moveTitle() {
    const { move } = this.order;
    const parts = moveParts({
      ...move,
      phrases: move.phrases.filter((id) => id !== "crossing.straight"),
    });
    if (move.phrases.includes("pit")) parts.push(phrase("speed.n", { n: move.speed }));
    return capitalised(parts.join(", "));
  }

  /** What the move can fail, in order. */
  checks() {
    const { move } = this.order;
    const names = move.checks.map((check) =>
      typeof check === "number" ? this.plan.corners[check].name : word(`check.${check}`),
    );
    const sentences = [
      move.phrases.includes("pit") &&
        word(`pits.${this.plan.pitsSide}`, { n: this.plan.pitsAhead }),
      move.collides && `${capitalised(word("collides"))}.`,
      names.length > 0 && word("checks", { text: names.filter(Boolean).join(" → ") }),
      move === this.plan.safest && word(move.clean === 100 ? "fastest_safe" : "safest"),
    ];
    return sentences.filter(Boolean).join(" ") || `${capitalised(word("no_risk"))}.`;
  }

  tools() {
    const { order, plan, sheets } = this;
    const engaged = order.fire.length > 0 || Object.values(order.toward).some(Boolean);
    return [
      plan.rivals.length > 0 && this.tool("rivals", "target", engaged, () => sheets.rivals(), true),
      plan.moves.some(burns) && this.afterburner(),
      this.special("pit", "wrench"),
      this.special("turn_round", "undo"),
      ...plan.drops.map((kind) =>
        this.tool(`drop.${kind}`, "drop", order.drop === kind, () => {
          order.drop = order.drop === kind ? "" : kind;
          this.update();
        }),
      ),
      this.tool("if", "branch", Boolean(order.condition), () => sheets.condition(), true),
      this.tool("radio", "radio", Boolean(order.radio.trim()), () => sheets.radio(), true),
    ];
  }

  /** It goes to the top speed with the afterburner, and back to the top speed without it. */
  afterburner() {
    const lit = burns(this.order.move) && !this.order.toward.tail;
    const moves = this.plan.moves.filter((move) => hasCell(move) && burns(move) !== lit);
    const top = Math.max(...moves.map((move) => move.speed));
    return this.tool("afterburner", "flame", lit, () => this.drive(() => this.order.setSpeed(top)));
  }

  /**
   * The tool for a move that has no cell to tap, if the car has that move.
   * @param {string} id
   * @param {string} picture
   */
  special(id, picture) {
    const { order } = this;
    const move = this.plan.moves.find((other) => other.phrases.includes(id));
    if (!move) return null;
    const on = order.move === move && !order.toward.tail;
    return this.tool(id, picture, on, () => this.drive(() => order.tap(on ? order.tapped : move)));
  }

  /**
   * @param {string} name
   * @param {string} picture
   * @param {boolean} on
   * @param {() => void} press
   */
  tool(name, picture, on, press, opensSheet = false) {
    const tool = button(`tool${on ? " on" : ""}`, press, icon(picture), word(`tool.${name}`));
    tool.name = name;
    if (opensSheet) tool.setAttribute("aria-haspopup", "dialog");
    else tool.setAttribute("aria-pressed", String(on));
    return tool;
  }

  /**
   * @param {string} id
   * @param {string} picture
   * @param {string} words
   */
  label(id, picture, words) {
    fill(byId(id), icon(picture), words);
    byId(id).classList.toggle("done", picture === "check");
  }

  /**
   * @param {string} id The button's.
   * @param {string} source The id of the text.
   */
  async copy(id, source) {
    let copied = true;
    try {
      await navigator.clipboard.writeText(byId(source).textContent ?? "");
    } catch {
      // A messenger's own browser, or a page without HTTPS, has only the older way.
      getSelection()?.selectAllChildren(byId(source));
      copied = document.execCommand("copy");
    }
    const words = word(copied ? `${id}.done` : "copy.failed");
    this.label(id, copied ? "check" : "warning", words);
    fill(byId("status"), words);
  }
}
