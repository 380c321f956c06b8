/**
 * The element with that id, which index.html must have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

/** @param {string} id */
export function byId(id) {
  return find(id, HTMLElement);
}

/**
 * A new element. Strings among its children are text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {(attributes: Record<string, string>, action: () => void, ...children: (Node | string)[]) => HTMLButtonElement} */
export function button(attributes, action, ...children) {
  const element = make("button", attributes, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * Once the mouse has changed `control`, the arrow keys belong to the map again.
 * @param {HTMLElement} control
 */
export function returnFocusAfterMouse(control) {
  let byMouse = false;
  control.addEventListener("pointerdown", () => (byMouse = true));
  control.addEventListener("keydown", () => (byMouse = false));
  control.addEventListener("change", () => byMouse && byId("map").focus());
}

// Panels are brought up to date every frame, so these leave alone what has not changed.

/** @type {(id: string, text: string) => void} */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(element: Element, name: string, value: string | boolean) => void} */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}
