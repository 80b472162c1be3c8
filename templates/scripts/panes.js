// The two works side by side.

const CHUNK = 60; // lines; the browser lays out only the chunks in view
const PAINTED_AT_ONCE = 1000; // lines of a pane, after which the page may be shown or answer a key
const SHORTEST_FOLLOWED = 24; // tokens
const READING_LINE = 100; // pixels from a pane's top

// One button for all pages, so that the choice lasts.
const together = html("button", {
  "aria-pressed": "true",
  "aria-label": "Scroll together",
  title: "Scroll together (s)",
  onclick: () => (together.ariaPressed = together.ariaPressed !== "true"),
}, "⇅");

/** A sheet's line elements. It is painted when they are first asked for. */
const linesOf = (sheet) => (sheet.lines ??= sheet.painters.flatMap((paint) => $$(".line", paint())));

function paintGradually(pane, sheets) {
  const waiting = sheets.filter((sheet) => !sheet.lines);
  let room = PAINTED_AT_ONCE;
  while (room > 0 && waiting.length) room -= linesOf(waiting.shift()).length;
  const goOn = () => pane.code.isConnected && paintGradually(pane, waiting);
  if (waiting.length) requestAnimationFrame(() => setTimeout(goOn));
}

function paneOf(comparison, side, student, share) {
  const sheets = comparison.rows.map((row) => row[side]).filter(Boolean);
  const code = html("div", {
    class: "scroller",
    tabindex: 0,
    role: "region",
    "aria-label": `The work of ${student.name}`,
  });
  const pane = { code, chunks: [], extent: 0 };
  for (const sheet of sheets) {
    const depthOf = (line) => (sheet.prose ? (sheet.starts[line] ?? sheet.text.length) / PROSE_LINE : line);
    sheet.offset = pane.extent;
    sheet.painters = [];
    sheet.element = html("section", codeAttributes(sheet), fileHeading(sheet));
    for (let first = 0; first < sheet.starts.length; first += CHUNK) {
      const end = Math.min(first + CHUNK, sheet.starts.length);
      const extent = depthOf(end) - depthOf(first);
      const element = html("div", { class: "chunk", style: `--guess: ${extent * (sheet.prose ? 26 : 18)}px` });
      sheet.painters.push(() => fill(element, {}, [paintLines(sheet, first, end, comparison.regions)]));
      pane.chunks.push({ element, depth: pane.extent + depthOf(first), extent });
      sheet.element.append(element);
    }
    pane.extent += depthOf(sheet.starts.length);
    code.append(sheet.element);
  }
  paintGradually(pane, sheets);
  pane.files = sheets.length > 1 && html("select", { "aria-label": `Go to a file of ${student.name}` },
    html("option", { value: "", hidden: "" }, count(sheets.length, "file")),
    comparison.rows.map((row, place) => row[side] &&
      html("option", { value: place }, `${row[side].path} (${row[side].places.length})`)));
  const header = html("header", {}, html("b", { title: student.id, dir: "auto" }, student.name), pastTag(student),
    soft(`${percent(share)} matched`), student.handedIn && html("span", { class: "soft handed-in" }, `· ${student.handedIn}`), pane.files);
  pane.element = html("section", { class: "pane" }, header, code);
  return pane;
}

/** Chunks take their true height as they come into view, so the scrolling is done again. */
function bringTo(pane, element, top, retries = 3) {
  const request = (pane.request = {});
  const scroll = (tries) => {
    if (pane.request !== request) return;
    const within = element.getBoundingClientRect().top - pane.code.getBoundingClientRect().top;
    pane.code.scrollTop += within - top;
    if (tries) requestAnimationFrame(() => scroll(tries - 1));
  };
  scroll(retries);
}

/** `onChoice` hears of each region that becomes the current one. */
function sideBySide(comparison, members, shares, onChoice) {
  const panes = members.map((member, side) => paneOf(comparison, side, member, shares[side]));
  const between = html("div", { class: "between" }, together, mapOf(comparison, panes, choose));
  const element = html("div", { class: "panes" }, panes[0].element, between, panes[1].element);
  const topIn = (pane, part) => part.getBoundingClientRect().top - pane.code.getBoundingClientRect().top;

  let current;
  let leader; // the pane that the reader is scrolling

  function highlight(selector, places) {
    for (const { sheet } of places) linesOf(sheet);
    for (const part of $$(".current", element)) part.classList.remove("current");
    for (const part of $$(selector, element)) part.classList.add("current");
  }

  /** Neither side can scroll above its first line, so both go as low as the higher one can. */
  function level(parts, wanted = READING_LINE - 8) {
    const top = Math.min(wanted, ...parts.map((part, side) => topIn(panes[side], part) + panes[side].code.scrollTop));
    parts.forEach((part, side) => bringTo(panes[side], part, top));
  }

  /** The two lines that stand opposite each other in the current match, at or above `line`. */
  function twinLines(side, line) {
    const place = current?.places[side];
    const number = place ? linesOf(place.sheet).indexOf(line) : -1;
    if (number < 0 || number < place.first || number > place.last) return null;
    const opposite = linesOf(current.places[1 - side].sheet)[oppositeLine(current, side, number)];
    return side ? [opposite, line] : [line, opposite];
  }

  function makeCurrent(region) {
    current = region;
    highlight(`[data-region="${region.number}"]`, region.places);
    onChoice(region);
  }

  /** In prose, a sentence and its partner. */
  function sentencesAt({ dataset }) {
    const selector = `[data-region="${dataset.region}"][data-sentence="${dataset.sentence}"]`;
    return panes.map((pane) => $$(selector, pane.code));
  }

  function choose(region, clicked) {
    leader = undefined;
    makeCurrent(region);
    let parts = panes.map((pane) => $(`[data-region="${region.number}"]`, pane.code));
    const side = panes.findIndex((pane) => pane.code.contains(clicked ?? null));
    // Deep in a long match, the partner's start is of no use.
    if (clicked?.dataset.sentence) parts = sentencesAt(clicked).map(([first], each) => first ?? parts[each]);
    else if (clicked) parts = twinLines(side, clicked.closest(".line"));
    level(parts, clicked && topIn(panes[side], parts[side]));
  }

  function showQuirk(number) {
    leader = undefined;
    highlight(`[data-quirk="${number}"]`, comparison.quirks[number - 1]);
    level(comparison.quirks[number - 1].map(({ sheet, first }, side) =>
      $(`[data-quirk="${number}"]`, panes[side].code) ?? linesOf(sheet)[first]), 160);
  }

  /** A file and a position on each side. */
  function showPlace([aFile, aStart, bFile, bStart]) {
    leader = undefined;
    level([[aFile, aStart], [bFile, bStart]].map(([file, start], side) => {
      const sheet = comparison.sides[side][file];
      return linesOf(sheet)[lineAt(sheet, sheet.unit(start))];
    }), 40);
  }

  /** The other side follows whichever match is being read. Short ones would only jerk it about. */
  function keepLevel(side) {
    if (together.ariaPressed !== "true") return;
    const box = panes[side].code.getBoundingClientRect();
    const line = document.elementFromPoint(box.left + box.width / 2, box.top + READING_LINE)?.closest(".line");
    const read = line && comparison.regions[$("[data-region]", line)?.dataset.region - 1];
    if (read?.tokens >= SHORTEST_FOLLOWED && !twinLines(side, line)) makeCurrent(read);
    const twins = twinLines(side, line);
    if (twins) bringTo(panes[1 - side], twins[1 - side], topIn(panes[side], twins[side]), 0);
  }

  panes.forEach((pane, side) => {
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      pane.code.addEventListener(type, () => ([leader, pane.request] = [pane]), { passive: true });
    }
    pane.code.addEventListener("scroll", () => leader === pane && keepLevel(side));
    pane.code.onclick = ({ target }) => {
      const mark = target.closest("[data-region]");
      if (mark && getSelection().isCollapsed) choose(comparison.regions[mark.dataset.region - 1], mark);
    };
    pane.code.onmouseover = ({ target }) => {
      for (const part of $$(".paired", element)) part.classList.remove("paired");
      const sentence = target.closest("[data-sentence]");
      if (sentence) for (const part of sentencesAt(sentence).flat()) part.classList.add("paired");
    };
    if (!pane.files) return;
    pane.files.onchange = () => {
      leader = undefined;
      comparison.rows[pane.files.value].forEach((sheet, each) => sheet && bringTo(panes[each], sheet.element, 0));
      pane.files.value = "";
      pane.code.focus();
    };
  });
  return { element, choose, showQuirk, showPlace };
}
