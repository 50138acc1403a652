// Finds and makes elements. Text goes in as text, never as markup.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} text
 */
export function html(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * Adds an element of SVG to a parent.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svg(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return parent.appendChild(element);
}

/**
 * An empty layer over a picture, in place of the last one.
 * @param {Element} picture
 */
export function overlay(picture) {
  picture.querySelector(".overlay")?.remove();
  return svg(picture, "g", { class: "overlay" });
}
