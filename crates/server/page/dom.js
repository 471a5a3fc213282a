// Building elements. Strings only ever become text nodes, so markup in a document stays text.

export const byId = (id) => document.getElementById(id);

const SHAPES = new Set(["svg", "g", "line", "circle", "text"]);

/** An element with these attributes and children. An attribute that is a function is a listener. */
export function make(tag, attributes = {}, ...children) {
  const element = SHAPES.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

/** A function that slices the text by code points, as the server counts. Strings count UTF-16 units. */
export function slicer(text) {
  // Where each character of two units stands, in code points.
  const wide = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), (match, before) => match.index - before);
  const units = (point) => point + countWhile(wide, (place) => place < point);
  return (start, end = Infinity) => text.slice(units(start), units(end));
}

/** How many items pass the test, where all that do come first. */
export function countWhile(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The step that an arrow key asks for, or 0. */
export const arrowStep = ({ key }) => ({ ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 })[key] ?? 0;

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
