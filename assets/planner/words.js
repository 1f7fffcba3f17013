// The page's words, in both languages. board/publish/planner/page.py supplies them all.

/**
 * @typedef {object} Given
 * @property {number} format That of the links which this page reads.
 * @property {Record<string, Record<string, string>>} words By language.
 * @property {string} language
 * @property {{safe: number, risky: number}} grades The least percentages of a clean run.
 * @property {string[]} drivers A link's text for each, in a file that holds a turn.
 */

/** @type {Given} */
export const given = JSON.parse(document.getElementById("given")?.textContent ?? "");

let language = given.language;

/** @param {string} wanted One that the page does not have changes nothing. */
export function setLanguage(wanted) {
  if (Object.hasOwn(given.words, wanted)) language = wanted;
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = word(element.getAttribute("data-word") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", word(element.getAttribute("data-label") ?? ""));
  }
}

export function otherLanguage() {
  return Object.keys(given.words).find((other) => other !== language) ?? language;
}

/**
 * The words for a key, with their blanks filled. A value is never searched for more blanks.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function word(key, values = {}) {
  const words = given.words[language];
  const template = Object.hasOwn(words, key) ? words[key] : "";
  return template.replace(/\{(\w+)\}/g, (_, blank) => String(values[blank] ?? ""));
}

/**
 * A part of an order's exact line.
 * @param {string} id
 * @param {Record<string, string | number>} [values]
 */
export function phrase(id, values) {
  return word(`line.${id}`, values);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
