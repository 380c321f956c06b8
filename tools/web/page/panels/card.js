import { button, make } from "./dom.js";

/**
 * A button in a list of findings or traces.
 * @param {{ tone: string, title: string, note: string, aside: string, lines: string[], source?: string }} parts
 * @param {() => void} action
 */
export function card({ tone, title, note, aside, lines, source }, action) {
  const head = make(
    "span",
    { class: "card-head" },
    make("b", {}, title),
    make("span", { class: "muted" }, note),
    make("span", { class: "muted push" }, aside),
  );
  const element = button({ class: tone }, action, head, ...lines.map((line) => make("span", {}, line)));
  if (source) element.append(make("code", { class: "muted" }, source));
  return element;
}
