// Builds elements. Text only ever goes in as text nodes, so a name cannot become markup.

/** @typedef {Node | string | false | null} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== null));
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function makeSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * A drawing from the symbols of page.html.
 * @param {string} id
 * @param {string} classes
 */
export function symbol(id, classes) {
  const svg = makeSvg("svg", { class: classes, "aria-hidden": "true" });
  svg.append(makeSvg("use", { href: `#${id}` }));
  return svg;
}

/** @param {string} name */
export function icon(name) {
  return symbol(`i-${name}`, "icon");
}

/**
 * @param {string} classes
 * @param {() => void} press
 * @param {Child[]} children
 */
export function button(classes, press, ...children) {
  const element = make("button", classes, ...children);
  element.type = "button";
  element.addEventListener("click", press);
  return element;
}

/**
 * Replaces an element's children, and keeps the keyboard's focus on the one with the same name.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  fill(element, ...children);
  focusOn(element, focused?.getAttribute("name"));
}

/**
 * @param {HTMLElement} within
 * @param {string | null | undefined} name Of the control that is to have the keyboard.
 */
export function focusOn(within, name) {
  if (name) /** @type {HTMLElement | null} */ (within.querySelector(`[name="${name}"]`))?.focus();
}

/**
 * A car's number on a disc of its colour.
 * @param {import("./link.js").Car} car
 * @param {HTMLElement} [element]
 */
export function badge(car, element = make("span", "badge")) {
  const [red, green, blue] = [1, 3, 5].map((at) =>
    Number.parseInt(car.colour.slice(at, at + 2), 16),
  );
  element.textContent = String(car.number);
  element.style.background = car.colour;
  element.style.color = 3 * red + 6 * green + blue > 1150 ? "#10141a" : "#ffffff";
  element.setAttribute("aria-hidden", "true");
  return element;
}
