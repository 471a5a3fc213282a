// One summary, as a card.

import { make, plural, slicer } from "./dom.js";

const FORMATS = { text: "txt", markdown: "md", html: "html", json: "json" };

/** All that a summary quotes. */
export const quoted = (summary) => [...summary.passages, ...(summary.decisions ?? []), ...(summary.actions ?? [])];

function clock(seconds) {
  return new Date(seconds * 1000).toISOString().slice(11, 19).replace(/^00:0?/, "");
}

function citation({ document, location, label, heading, owner, due }, sources) {
  const numbered = ["line", "page", "message", "paragraph"].map((unit) => location[unit] && `${unit} ${location[unit]}`);
  const parts = [
    owner && `owner: ${owner}`,
    due && `due: ${due}`,
    new Set(sources).size > 1 && (sources[document] ?? "your text"),
    ...numbered,
    location.time != null && clock(location.time),
    location.speaker !== label && location.speaker,
    location.date?.slice(0, 10),
    !heading && location.page == null && location.line == null && location.section,
  ];
  return parts.filter(Boolean).map((part, index) => [index > 0 && " · ", make("bdi", {}, part)]);
}

function wording({ text, label, highlights = [] }) {
  const slice = slicer(text);
  const pieces = highlights.map(({ start, end }, index) => [
    slice(highlights[index - 1]?.end ?? 0, start),
    make("strong", {}, slice(start, end)),
  ]);
  return [label && make("b", {}, `${label}: `), pieces, slice(highlights.at(-1)?.end ?? 0)];
}

function aspect({ name, mentions, for: praise, against }) {
  return make("li", {},
    make("bdi", {}, name),
    make("progress", { max: praise + against || 1, value: praise, "aria-hidden": true }),
    make("small", {}, `${praise} for · ${against} against · ${plural(mentions, "mention")}`),
  );
}

/** `actions` has `reveal(passage)`, `copy(button)` and `download(format, extension)`. */
export function card(summary, { side, about, other, actions }) {
  const isShared = (passage) => other?.passages.some(({ document, start }) => document === passage.document && start === passage.start);
  const item = (passage, number) => make("li", {},
    make("button", { class: "passage", dir: "auto", click: () => actions.reveal(passage) },
      make("span", { class: "number", "aria-hidden": true, "data-number": number }),
      make("span", { class: "wording", lang: summary.language }, wording(passage)),
      make("cite", {}, citation(passage, summary.sources), isShared(passage) && make("span", { class: "shared" }, "in both")),
    ),
  );
  const lists = [];
  summary.passages.forEach((passage, index) => {
    const heading = passage.heading && [...(passage.heading.parents ?? []), passage.heading].map(({ text }) => text).join(" › ");
    if (!lists.length || lists.at(-1).heading !== heading) lists.push({ heading, items: [] });
    lists.at(-1).items.push(item(passage, index + 1));
  });
  for (const [heading, passages, sign] of [["Decisions", summary.decisions, "✓"], ["Action items", summary.actions, "→"]]) {
    if (passages) lists.push({ heading, items: passages.map((passage) => item(passage, sign)) });
  }
  const segments = new Intl.Segmenter(summary.language, { granularity: "word" }).segment(summary.summary);
  const isSpaced = !["zh", "ja", "th", "km", "lo", "my"].includes(summary.language);
  const words = isSpaced ? summary.summary.split(/\s+/).filter(Boolean).length : [...segments].filter((it) => it.isWordLike).length;
  const save = ([format, extension]) =>
    make("button", { class: "quiet", "aria-label": `Download as ${format}`, click: () => actions.download(format, extension) }, `.${extension}`);
  return make("article", { class: `card side-${side}` },
    make("div", { class: "head" }, make("h2", { title: about }, summary.method), make("small", {}, plural(words, "word"))),
    lists.map(({ heading, items }) => [heading && make("h3", { dir: "auto" }, heading), make("ol", {}, items)]),
    summary.aspects && [make("h3", {}, "What is discussed"), make("ul", { class: "aspects" }, summary.aspects.map(aspect))],
    summary.warnings.map((warning) => make("p", { class: "warning", dir: "auto" }, warning)),
    make("div", { class: "foot" },
      make("button", { click: (event) => actions.copy(event.currentTarget) }, "Copy"),
      make("span", {}, make("small", {}, "Download"), Object.entries(FORMATS).map(save)),
    ),
  );
}
