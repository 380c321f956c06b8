import { button, make } from "./dom.js";

/**
 * A button in a list of findings or traces.
 * @param {{ tone: string, title: string, note: string, aside: string, lines: string[] }} parts
 * @param {() => void} action
 */
export function card({ tone, title, note, aside, lines }, action) {
  const head = make(
    "span",
    { class: "card-head" },
    make("b", {}, title),
    make("span", { class: "muted" }, note),
    make("span", { class: "muted push" }, aside),
  );
  return button({ class: tone }, action, head, ...lines.map((line) => make("span", {}, line)));
}
