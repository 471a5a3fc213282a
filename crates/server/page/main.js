// The page's state, and what changes it. Every change calls `update`, which asks for what is out of date.

import { ask, methods, post } from "./api.js";
import { arrowStep, byId, make, plural } from "./dom.js";
import { drawGraph } from "./graph.js";
import { Source } from "./source.js";
import { card, quoted } from "./summary.js";

const SLIDER = { sentences: { min: 1, max: 20, step: 1 }, words: { min: 10, max: 500, step: 10 } };
const TYPING_PAUSE = 250;

const [text, query, length, unit, method, other] = ["text", "query", "length", "unit", "method", "other"].map(byId);
const tabs = [...document.querySelectorAll("[role=tab]")];

let input = { text: "", files: [] };
/** Until the slider is moved, the length is the server's own choice. */
let isLengthSet = false;
/** What is on the page: the `input` that it is of, its `source`, its `summaries` and their `graph`. */
let shown = {};
let [isBusy, isStale] = [false, false];

function options(select) {
  const { name, model } = select.selectedOptions[0]?.dataset ?? {};
  return {
    ...(model ? { model } : name && { method: name }),
    ...(query.value.trim() && { query: query.value }),
    ...(isLengthSet && { [unit.value]: length.valueAsNumber }),
  };
}

/** Makes one round of requests at a time, so that a dragged slider never queues them up. */
async function update() {
  isStale = true;
  if (isBusy) return;
  isBusy = true;
  byId("output").setAttribute("aria-busy", true);
  while (isStale) {
    isStale = false;
    await refresh(input).then(() => complain(null), (error) => {
      byId("summaries").replaceChildren();
      shown.source?.mark([]);
      shown.summaries = null;
      complain(error);
    });
  }
  isBusy = false;
  byId("output").removeAttribute("aria-busy");
}

async function refresh(input) {
  const isEmpty = !input.text.trim() && !input.files.length;
  byId("welcome").hidden = !isEmpty;
  byId("clear").hidden = isEmpty;
  if (isEmpty) {
    byId("summaries").replaceChildren();
    return forget();
  }
  const selects = other.value ? [method, other] : [method];
  const asked = selects.map(options);
  if (shown.input !== input) {
    const read = await ask("read", input, { all: true }).catch((error) => {
      forget();
      throw error;
    });
    shown = { input, source: new Source(byId("source"), read) };
    for (const tab of tabs) tab.disabled = false;
    if (input.isWhole) show("source");
  }
  const summaries = await Promise.all(asked.map((options) => ask("summarize", input, options)));
  shown.summaries = summaries;
  shown.source.mark(summaries.map(quoted));
  document.body.classList.toggle("comparing", summaries.length > 1);
  byId("summaries").replaceChildren(...summaries.map((summary, side) => {
    const actions = { reveal, copy: (button) => copy(summary.summary, button), download: download.bind(null, input, asked[side]) };
    return card(summary, { side, about: selects[side].selectedOptions[0]?.title, other: summaries[1 - side], actions });
  }));
  if (!isLengthSet) setSlider(summaries[0].passages.length);
  byId("status").textContent = `The summary has ${plural(summaries[0].passages.length, "passage")}.`;
  if (!byId("graph").hidden) await refreshGraph(input);
}

async function refreshGraph(input) {
  const { sentences, words, ...ranking } = options(method);
  const key = JSON.stringify(ranking);
  if (shown.graph?.key !== key) shown.graph = { key, ...(await ask("graph", input, ranking)) };
  if (!byId("graph").hidden) drawGraph(byId("graph"), shown.graph, shown.summaries[0].passages, reveal);
}

function forget() {
  shown = {};
  show("text-view");
  for (const tab of tabs.slice(1)) tab.disabled = true;
}

function complain(error) {
  byId("error").hidden = !error;
  byId("error").textContent = error?.message ?? "";
}

function show(panel) {
  for (const tab of tabs) {
    const isShown = tab.getAttribute("aria-controls") === panel;
    tab.setAttribute("aria-selected", isShown);
    tab.tabIndex = isShown ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = !isShown;
  }
}

/** Shows a passage in its source. The focus stays, unless it was in the view that this hides. */
function reveal(passage) {
  const takesFocus = byId("graph").contains(document.activeElement);
  show("source");
  shown.source.mark(shown.summaries?.map(quoted) ?? [], passage);
  const mark = byId("source").querySelector("mark.current");
  mark?.scrollIntoView({ block: "center" });
  if (takesFocus) mark?.focus({ preventScroll: true });
}

async function copy(summary, button) {
  // A page that came over plain HTTP from another machine has no `clipboard`.
  if (navigator.clipboard) await navigator.clipboard.writeText(summary);
  else {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", summary);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    document.execCommand("copy");
  }
  button.textContent = byId("status").textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

async function download(input, options, format, extension) {
  try {
    const href = URL.createObjectURL(await (await post("summarize", input, { ...options, format })).blob());
    make("a", { href, download: `summary.${extension}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    complain(error);
  }
}

function setSlider(value) {
  Object.assign(length, SLIDER[unit.value]);
  length.max = Math.max(length.max, value);
  length.value = value;
  showLength();
}

function showLength() {
  byId("amount").value = length.value;
  length.setAttribute("aria-valuetext", `${length.value} ${unit.value}`);
}

/** `isWhole` says that it came at once and is not being typed, so that its source is worth showing. */
function setInput(files, isWhole) {
  input = { text: text.value, files, isWhole };
  byId("files").replaceChildren(...files.map((file) => {
    const click = () => {
      setInput(files.filter((other) => other !== file), true);
      byId("choose").focus();
    };
    return make("li", {}, make("bdi", {}, file.name), make("button", { class: "quiet", "aria-label": `Remove ${file.name}`, click }, "×"));
  }));
  update();
}

function afterPause(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, TYPING_PAUSE);
  };
}

const addFiles = (files) => setInput([...input.files, ...files], true);

text.oninput = afterPause(() => setInput(input.files, false));
query.oninput = afterPause(update);
window.onresize = afterPause(() => byId("graph").hidden || update());
method.onchange = other.onchange = update;
length.oninput = () => {
  isLengthSet = true;
  showLength();
  update();
};
unit.onchange = () => {
  isLengthSet = true;
  setSlider(unit.value === "words" ? 80 : 3);
  update();
};
byId("choose").onclick = () => byId("picker").click();
byId("picker").onchange = ({ target }) => {
  addFiles(target.files);
  target.value = "";
};
byId("example").onclick = () => {
  text.value = byId("sample").content.textContent;
  setInput([], true);
  length.focus({ preventScroll: true });
};
byId("clear").onclick = () => {
  text.value = query.value = "";
  setInput([], false);
  show("text-view");
  text.focus();
};
tabs.forEach((tab, index) => {
  tab.onclick = () => {
    show(tab.getAttribute("aria-controls"));
    if (!byId("graph").hidden) update();
  };
  tab.onkeydown = (event) => {
    const next = tabs.at((index + arrowStep(event)) % tabs.length);
    if (next !== tab && !next.disabled) {
      next.focus();
      next.click();
    }
  };
});
document.ondragover = document.ondragleave = document.ondrop = (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") addFiles(event.dataTransfer.files);
};

methods().then((all) => {
  for (const select of [method, other]) {
    const models = all.models.map(({ name, method }) => make("option", { "data-model": name, title: `A trained ${method}` }, `${name} (model)`));
    select.append(...models, ...all.methods.map(({ name, about }) => make("option", { "data-name": name, title: about }, name)));
  }
  // A browser may have kept the text through a reload.
  setInput(input.files, false);
}, complain);
