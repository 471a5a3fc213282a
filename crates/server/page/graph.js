// The sentence graph: a dot for each sentence, as large as its score, near those that resemble it.

import { arrowStep, make, plural } from "./dom.js";

const STEPS = 240;
const MARGIN = 30;

/** Places from 0 to 1, by Fruchterman and Reingold's forces. It starts from a ring, so it always ends alike. */
function layout(count, edges) {
  const points = Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return { x: Math.cos(angle), y: Math.sin(angle) };
  });
  const ideal = 1.6 / Math.sqrt(count);
  for (let step = STEPS; step > 0; step--) {
    // The pull to the middle keeps a sentence that resembles none in the picture.
    for (const point of points) Object.assign(point, { dx: -2.5 * point.x, dy: -2.5 * point.y });
    const push = (a, b, force) => {
      const [x, y] = [a.x - b.x, a.y - b.y];
      const share = force(Math.hypot(x, y) + 1e-6);
      Object.assign(a, { dx: a.dx + x * share, dy: a.dy + y * share });
      Object.assign(b, { dx: b.dx - x * share, dy: b.dy - y * share });
    };
    for (const [index, a] of points.entries()) {
      for (const b of points.slice(0, index)) push(a, b, (distance) => (ideal / distance) ** 2);
    }
    for (const { from, to, cosine } of edges) push(points[from], points[to], (distance) => (-distance / ideal) * (0.15 + Math.min(cosine, 0.4)));
    for (const point of points) {
      const share = Math.min(1, (0.1 * step) / STEPS / (Math.hypot(point.dx, point.dy) || 1));
      Object.assign(point, { x: point.x + point.dx * share, y: point.y + point.dy * share });
    }
  }
  const [xs, ys] = ["x", "y"].map((axis) => scale(points.map((point) => point[axis])));
  return xs.map((x, index) => [x, ys[index]]);
}

/** The values from 0 to 1. */
function scale(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return values.map((value) => (most - least > 1e-12 ? (value - least) / (most - least) : 0.5));
}

/** Draws what /v1/graph gave. The passages' sentences are filled in and numbered. */
export function drawGraph(container, graph, passages, reveal) {
  const { nodes, edges, candidates } = graph;
  const caption = make("div", { class: "caption", "aria-hidden": true });
  const picture = make("svg", { role: "group", "aria-label": "Sentence graph. The arrow keys move, and Enter shows the source." });
  const shown = nodes.length < candidates ? `The best ${nodes.length} of ${plural(candidates, "sentence")}` : plural(candidates, "sentence");
  const legend = make("small", { class: "legend" }, `${shown}. A larger dot has a higher score, and a line joins two that share words.`);
  container.replaceChildren(legend, picture, caption);
  const { width, height } = picture.getBoundingClientRect();
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  graph.places ??= layout(nodes.length, edges);
  const points = graph.places.map(([x, y]) => ({ x: MARGIN + x * (width - 2 * MARGIN), y: MARGIN + y * (height - 2 * MARGIN) }));
  const sizes = scale(nodes.map(({ score }) => score));
  const largest = Math.min(22, Math.sqrt((width * height) / nodes.length) / 3.6);

  const lines = edges.map(({ from, to, cosine }) => {
    const [a, b] = [points[from], points[to]];
    return make("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, "stroke-width": 0.6 + 6 * Math.min(cosine, 0.5) });
  });
  const standing = ({ score, rank }) => `Score ${Number(score.toPrecision(3))} · ranked ${rank} of ${candidates}`;
  const point = (index) => {
    caption.replaceChildren(make("small", {}, standing(nodes[index])), make("p", { dir: "auto" }, nodes[index].text));
    for (const [edge, { from, to }] of edges.entries()) lines[edge].classList.toggle("near", [from, to].includes(index));
    for (const [other, dot] of dots.entries()) dot.setAttribute("tabindex", other === index ? 0 : -1);
  };
  const dots = nodes.map((node, index) => {
    const number = 1 + passages.findIndex(({ document, start }) => document === node.document && node.start <= start && start < node.end);
    const radius = Math.max(number ? 10 : 4, largest * Math.sqrt(0.08 + 0.92 * sizes[index]));
    const keydown = (event) => {
      if (event.key === "Enter" || event.key === " ") reveal(node);
      else if (arrowStep(event)) dots.at((index + arrowStep(event)) % dots.length).focus();
      else return;
      event.preventDefault();
    };
    const attributes = {
      class: number ? "dot chosen" : "dot",
      role: "button",
      "aria-label": `${standing(node)}. ${node.text}`,
      transform: `translate(${points[index].x} ${points[index].y})`,
    };
    const listeners = { keydown, pointerenter: () => point(index), focus: () => point(index), click: () => reveal(node) };
    return make("g", { ...attributes, ...listeners }, make("circle", { r: radius }), number && make("text", {}, `${number}`));
  });
  picture.append(...lines, ...dots);
  point(sizes.indexOf(Math.max(...sizes)));
}
