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

/** @type {WeakSet<Element>} */
const focusedByMouse = new WeakSet();

/**
 * Once the mouse has changed `control`, the arrow keys belong to the map again.
 * @param {HTMLElement} control
 */
export function returnFocusAfterMouse(control) {
  let isTyped = false;
  control.addEventListener("pointerdown", () => {
    focusedByMouse.add(control);
    isTyped = false;
  });
  control.addEventListener("keydown", () => (isTyped = true));
  control.addEventListener("blur", () => focusedByMouse.delete(control));
  control.addEventListener("change", () => focusedByMouse.has(control) && !isTyped && byId("map").focus());
}

/**
 * Whether `control` is a list that the mouse opened, and that has closed again. No event tells of that.
 * @param {Element} control
 */
export function isLeftByMouse(control) {
  const isOpen = CSS.supports("selector(:open)") && control.matches(":open");
  return control.matches("select") && focusedByMouse.has(control) && !isOpen;
}

/**
 * Fills the list with that id, counts its rows, and hides its panel if there are none.
 * @type {(id: string, rows: HTMLElement[]) => void}
 */
export function fillList(id, rows) {
  const list = byId(id);
  list.replaceChildren();
  for (const row of rows) list.append(row);
  byId(`${id}-panel`).hidden = rows.length === 0;
  setText(`${id}-count`, `${rows.length}`);
}

// Panels are brought up to date every frame, so these leave alone what has not changed.

/**
 * A function that calls `show` the first time, and whenever `read` then gives something else.
 * @type {<T>(read: () => T, show: (value: T) => void) => () => void}
 */
export function whenChanged(read, show) {
  /** @type {unknown} */
  let last = Symbol();
  return () => {
    const value = read();
    if (value === last) return;
    last = value;
    show(value);
  };
}

/** @type {(id: string, text: string) => void} */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(element: Element, name: string, value: string | boolean) => void} */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}
