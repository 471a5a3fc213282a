// The source, with the summaries' passages marked in it.

import { countWhile, make, slicer } from "./dom.js";

const FLOWING = new Set(["paragraph", "quotation", "abstract", "list-item", "turn"]);

/** Sentences joined into blocks. A single line break inside prose is only a wrap. */
function blocks(sentences, slice) {
  const all = [];
  for (const { start, end, kind, location } of sentences) {
    const last = all.at(-1);
    const gap = last ? slice(last.end, start) : "";
    const isWrap = last?.kind === kind && FLOWING.has(kind) && kind !== "turn" && /^[^\S\n]*\n[^\S\n]*$/.test(gap);
    if (last && (!gap.includes("\n") || (isWrap && kind !== "list-item"))) Object.assign(last, { end, kind });
    else all.push({ start, end, kind, page: location.page });
  }
  return all;
}

export class Source {
  /** Shows the documents that /v1/read gave. */
  constructor(container, { documents, language }) {
    this.marked = [];
    this.documents = documents.map(({ name, text, sentences }) => {
      const slice = slicer(text);
      const parts = blocks(sentences, slice);
      const article = make("article", { lang: language });
      if (documents.length > 1) article.append(make("p", { class: "name" }, make("bdi", {}, name ?? "Your text")));
      parts.forEach((block, index) => {
        if (block.page && block.page !== parts[index - 1]?.page) article.append(make("p", { class: "page" }, `Page ${block.page}`));
        const tag = block.kind === "heading" ? "h3" : "p";
        block.element = make(tag, { class: block.kind, dir: "auto" }, slice(block.start, block.end));
        article.append(block.element);
      });
      return { slice, parts, article };
    });
    container.replaceChildren(make("div", {}, this.documents.map(({ article }) => article)));
  }

  /** Marks each side's passages, and the one that is current. */
  mark(sides, current) {
    for (const { block, slice } of this.marked) block.element.textContent = slice(block.start, block.end);
    const byBlock = new Map();
    for (const [side, passages] of [...sides.entries(), ["current", current ? [current] : []]]) {
      for (const passage of passages) {
        const { parts, slice } = this.documents[passage.document];
        for (const span of passage.spans ?? [passage]) {
          const [first, last] = [countWhile(parts, ({ end }) => end <= span.start), countWhile(parts, ({ start }) => start < span.end)];
          for (const block of parts.slice(first, last)) {
            if (!byBlock.has(block)) byBlock.set(block, { block, slice, spans: [] });
            byBlock.get(block).spans.push({ ...span, name: side === "current" ? side : `side-${side}` });
          }
        }
      }
    }
    this.marked = [...byBlock.values()];
    this.marked.forEach(paint);
  }
}

/** Cuts a block at each end of a span, and marks each piece for the spans that cover it. */
function paint({ block, slice, spans }) {
  const inside = spans.flatMap(({ start, end }) => [start, end]).filter((cut) => cut > block.start && cut < block.end);
  const cuts = [...new Set([block.start, ...inside, block.end])].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const names = spans.filter((span) => span.start <= start && end <= span.end).map(({ name }) => name);
    return names.length ? make("mark", { class: names.join(" "), tabindex: -1 }, slice(start, end)) : slice(start, end);
  });
  block.element.replaceChildren(...pieces);
}
