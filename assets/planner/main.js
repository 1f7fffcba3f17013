// Opens the link after the "#", or the turn that the file holds, and shows the right screen.

import { badge, button, byId, fill, make } from "./dom.js";
import { LinkError, readLink } from "./link.js";
import { Order } from "./order.js";
import { Panel } from "./panel.js";
import { given, otherLanguage, setLanguage, word } from "./words.js";

/** Draws the present screen again, as a change of language needs. */
let redraw = () => {};

/**
 * @param {"message" | "picker" | "planner"} screen
 * @param {() => void} draw
 */
function show(screen, draw) {
  redraw = () => {
    for (const id of ["message", "picker", "planner"]) byId(id).hidden = id !== screen;
    byId("drivers").hidden = screen !== "planner" || !given.drivers.length;
    byId("badge").hidden = screen !== "planner";
    byId("stage").hidden = screen === "message";
    fill(byId("language"), otherLanguage().toUpperCase());
    draw();
  };
  redraw();
}

/**
 * @param {string} name
 * @param {string} race
 * @param {number} [turn]
 */
function setTitles(name, race, turn) {
  fill(byId("name"), name);
  fill(byId("race"), race);
  fill(byId("turn"), turn ? word("turn", { n: turn }) : "");
  fill(byId("lap"));
  document.title = [name, byId("turn").textContent, race].filter(Boolean).join(" · ");
}

/** @param {string} key */
function showMessage(key) {
  show("message", () => {
    setTitles(word("title"), "Raceboard");
    fill(byId("message"), word(key));
  });
}

/** @param {import("./link.js").Plan} plan */
function showPlan(plan) {
  const order = new Order(plan);
  show("planner", () => {
    const { me, lap, laps, title } = plan;
    setTitles(me.name, title, plan.turn);
    fill(byId("lap"), word("lap", { lap, laps }));
    badge(me, byId("badge"));
    new Panel(order);
  });
}

/** @param {import("./link.js").Plan[]} plans */
function showPicker(plans) {
  byId("drivers").onclick = () => showPicker(plans);
  show("picker", () => {
    setTitles(word("title"), plans[0].title, plans[0].turn);
    const rows = plans.map((plan) =>
      button("row", () => showPlan(plan), badge(plan.me), make("strong", "", plan.me.name)),
    );
    fill(byId("picker-list"), ...rows);
  });
}

async function start() {
  const link = location.hash.slice(1);
  setLanguage(given.language);
  /** @type {HTMLDialogElement} */ (byId("sheet")).close();
  try {
    const texts = link ? [link] : given.drivers;
    const plans = await Promise.all(texts.map((text) => readLink(text, given.format)));
    if (!plans.length) return showMessage("no_link");
    setLanguage(plans[0].language);
    if (link) showPlan(plans[0]);
    else showPicker(plans);
  } catch (error) {
    // Whatever else goes wrong here comes from data that the board did not write.
    showMessage(error instanceof LinkError ? error.message : "cut_link");
  }
}

byId("language").onclick = () => {
  setLanguage(otherLanguage());
  redraw();
};
addEventListener("hashchange", start);
start();
