// Draws the lines of a sheet.

const SHORTEST_WRAPPED = 40; // characters

function paintRun(sheet, start, end) {
  const text = sheet.text.slice(start, end);
  const quirk = sheet.quirkAt[start];
  let classes = STYLES[sheet.styles[start]];
  if (quirk) classes += " quirk";
  if (sheet.invisible.has(start)) classes += " invisible";
  if (!classes) return text;
  const span = document.createElement("span");
  span.className = classes;
  span.textContent = text;
  if (quirk) span.dataset.quirk = quirk;
  return span;
}

function paintRuns(into, sheet, start, end) {
  const { styles, quirkAt, invisible } = sheet;
  const isOdd = (at) => invisible.size > 0 && invisible.has(at);
  for (let from = start, at = start + 1; from < end; at++) {
    const same = styles[at] === styles[from] && quirkAt[at] === quirkAt[from];
    if (at < end && same && !isOdd(at) && !isOdd(from)) continue;
    into.append(paintRun(sheet, from, at));
    from = at;
  }
}

/** What holds a stretch of a region: a mark where it matches, and else a plain span. */
function holderAt(sheet, at, region) {
  const state = sheet.stateAt[at];
  const holder = document.createElement(state < ALONE ? "mark" : "span");
  holder.className = [region.classes, `${region.classes} changed`, "alone", ""][state];
  holder.dataset.region = region.number;
  if (sheet.prose) holder.dataset.sentence = sheet.sentenceAt[at];
  if (sheet.regionAt[at - 1] !== region.number) holder.dataset.number = region.number;
  return holder;
}

/** A line, or a part of it. Its element holds exactly its text; the style sheet draws the rest. */
function paintLine(sheet, line, regions, start = sheet.starts[line], end = sheet.starts[line + 1] ?? sheet.text.length) {
  const { regionAt, stateAt, sentenceAt } = sheet;
  const element = document.createElement("div");
  element.dataset.line = sheet.numbers[line];
  if (sheet.prose) element.dir = "auto";
  let colour = "";
  for (let from = start, at = start + 1; from < end; at++) {
    const same = regionAt[at] === regionAt[from] && stateAt[at] === stateAt[from] && sentenceAt[at] === sentenceAt[from];
    if (at < end && same) continue;
    const region = regions[regionAt[from] - 1];
    const isBlank = stateAt[from] >= ALONE && !sheet.text.slice(from, at).trim();
    colour ||= region?.colour ?? "";
    paintRuns(region && !isBlank ? element.appendChild(holderAt(sheet, from, region)) : element, sheet, from, at);
    from = at;
  }
  const indent = sheet.text.slice(start, end).search(/\S/);
  if (!sheet.prose && indent >= 0 && end - start > SHORTEST_WRAPPED) {
    const columns = sheet.text.slice(start, start + indent).replaceAll("\t", "    ").length;
    element.style.textIndent = `min(${columns + 2}ch, 20%) hanging`;
  }
  const isGiven = !$("mark", element) && sheet.styles[start + Math.max(indent, 0)] === STARTER;
  element.className = `line ${colour}${isGiven ? " given" : ""}${indent < 0 ? " blank" : ""}`;
  return element;
}

const cellHeading = (sheet, line) => html("div", { class: "cell" }, `Cell ${sheet.cellAt[line]}`);

function paintLines(sheet, first, end, regions) {
  const lines = document.createDocumentFragment();
  for (let line = first; line < end; line++) {
    if (sheet.cells.has(line)) lines.append(cellHeading(sheet, line));
    lines.append(paintLine(sheet, line, regions));
  }
  return lines;
}

function isOnlyStarter({ text, styles, quirkAt }) {
  const isOwn = (style, at) => style !== STARTER && text[at] > " ";
  return styles.includes(STARTER) && !styles.some(isOwn) && !quirkAt.some(Boolean);
}

function fileHeading(sheet) {
  const unmatched = () => (isOnlyStarter(sheet) ? `only ${sheet.prose ? "given text" : "starter code"}` : "no match");
  const matches = sheet.places.length ? count(sheet.places.length, "match", "matches") : unmatched();
  return html("div", { class: "file-name" }, html("b", {}, sheet.path), html("small", {}, matches));
}

const codeAttributes = (sheet) => ({ class: sheet.prose ? "code prose" : "code", lang: sheet.language });
