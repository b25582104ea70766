// Labelled controls. Users' words go into the page only as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replaces a part of the page, and leaves the keyboard where it was.
 * @param {string} id
 * @param {Node[]} children
 */
export function redraw(id, children) {
  const focused = document.activeElement?.id;
  const scrolled = byId(id).querySelector(".list")?.scrollTop ?? 0;
  byId(id).replaceChildren(...children);
  byId(id).querySelector(".list")?.scrollTo(0, scrolled);
  if (focused) document.getElementById(focused)?.focus();
}

/** @param {string} name */
export function worded(name) {
  return (name.charAt(0).toUpperCase() + name.slice(1)).replaceAll("-", " ").replace(" hp", " HP");
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} change
 * @param {string} [type]
 */
export function input(label, value, change, type = "text") {
  const box = element("input", { id: label, ariaLabel: label, type, value });
  box.addEventListener("change", () => change(box.value));
  return box;
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string[][]} choices Each is a value, and perhaps the words for it.
 * @param {(value: string) => void} change
 */
export function select(label, value, choices, change) {
  const all = choices.some(([known]) => known === value) ? choices : [...choices, [value]];
  const options = all.map(([known, words]) => element("option", { value: known, selected: known === value }, words ?? worded(known)));
  const box = element("select", { id: label, ariaLabel: label }, ...options);
  box.addEventListener("change", () => change(box.value));
  return box;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function tick(label, checked, change) {
  const box = element("input", { id: label, ariaLabel: label, title: label, type: "checkbox", checked });
  box.addEventListener("change", () => change(box.checked));
  return box;
}

/**
 * @param {string} words
 * @param {() => void} press
 * @param {string} [label]
 */
export function button(words, press, label = words) {
  const made = element("button", { id: label, ariaLabel: label, title: label, type: "button" }, words);
  made.addEventListener("click", press);
  return made;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string} [help]
 */
export function labelled(control, help = "") {
  const words = control.ariaLabel ?? "";
  return control.type === "checkbox"
    ? element("label", { className: "tick", title: help }, control, " ", words)
    : element("label", { className: "field", title: help }, element("span", {}, words), control);
}

/** @param {...(Node | string)} children */
export function row(...children) {
  return element("div", { className: "row" }, ...children);
}

/**
 * @template {HTMLElement} Control
 * @param {Control} control
 */
export function growing(control) {
  control.classList.add("grow");
  return control;
}
