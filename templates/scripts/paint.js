// Draws the lines of a sheet.

const SHORTEST_LABELLED = 12; // tokens; how rare a shorter match is says little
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

/** One to a line. A paragraph's stands above it, where it breaks no sentence. */
function label(line, region, prose) {
  if ($(".rarity", line)) return;
  const which = prose || $("mark", line) ? `#${region.number} · ` : "";
  line.prepend(html("span", { class: `rarity ${region.classes}`, "data-text": which + region.rarity }));
}

/** A line's element holds exactly its text; numbers and labels are drawn by the style sheet. */
function paintLine(sheet, line, regions) {
  const [start, end] = [sheet.starts[line], sheet.starts[line + 1] ?? sheet.text.length];
  const element = document.createElement("div");
  element.dataset.line = sheet.numbers[line];
  let colour = "";
  for (let from = start, at = start + 1; from < end; at++) {
    const number = sheet.regionAt[from];
    if (at < end && sheet.regionAt[at] === number) continue;
    let into = element;
    if (number) {
      const region = regions[number - 1];
      colour ||= region.colour;
      into = document.createElement("mark");
      into.className = region.classes;
      into.dataset.region = number;
      into.title = region.title;
      if (sheet.regionAt[from - 1] !== number) {
        into.dataset.number = number;
        if (region.tokens >= SHORTEST_LABELLED) label(element, region, sheet.prose);
      }
      element.append(into);
    }
    paintRuns(into, sheet, from, at);
    from = at;
  }
  const indent = sheet.text.slice(start, end).search(/\S/);
  if (!sheet.prose && indent >= 0 && end - start > SHORTEST_WRAPPED) {
    const columns = sheet.text.slice(start, start + indent).replaceAll("\t", "    ").length;
    element.style.textIndent = `${Math.min(columns, 20) + 2}ch hanging`;
  }
  const isGiven = !colour && sheet.styles[start + Math.max(indent, 0)] === STARTER;
  element.className = `line ${colour}${isGiven ? " given" : ""}${indent < 0 ? " blank" : ""}`;
  return element;
}

function paintLines(sheet, first, end, regions) {
  const lines = document.createDocumentFragment();
  for (let line = first; line < end; line++) {
    if (sheet.cells.has(line)) lines.append(html("div", { class: "cell" }, `Cell ${sheet.cells.get(line)}`));
    lines.append(paintLine(sheet, line, regions));
  }
  return lines;
}

function isOnlyStarter({ text, styles, quirkAt }) {
  const isOwn = (style, at) => style !== STARTER && STYLES[style] !== "comment" && text[at] > " ";
  return styles.includes(STARTER) && !styles.some(isOwn) && !quirkAt.some(Boolean);
}

function fileHeading(sheet) {
  const unmatched = () => (isOnlyStarter(sheet) ? `only ${sheet.prose ? "given text" : "starter code"}` : "no match");
  const matches = sheet.places.length ? count(sheet.places.length, "match", "matches") : unmatched();
  return html("div", { class: "file-name" }, html("b", {}, sheet.path), html("small", {}, matches));
}
