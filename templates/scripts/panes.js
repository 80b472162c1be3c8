// The two works side by side, and the map between them.

const CHUNK = 60; // lines; the browser lays out only the chunks in view
const READING_LINE = 100; // pixels from a pane's top
const MAP = { width: 50, height: 1000, track: 9 };

function paneOf(comparison, side, student, share) {
  const sheets = comparison.rows.map((row) => row[side]).filter(Boolean);
  const code = html("div", {
    class: `code${comparison.prose ? " prose" : ""}`,
    tabindex: 0,
    role: "region",
    "aria-label": `The work of ${student.name}`,
  });
  const pane = { code, chunks: [], lines: 0 };
  for (const sheet of sheets) {
    sheet.offset = pane.lines;
    sheet.element = html("section", { class: "file" }, fileHeading(sheet));
    for (let first = 0; first < sheet.starts.length; first += CHUNK) {
      const end = Math.min(first + CHUNK, sheet.starts.length);
      const style = `contain-intrinsic-height: auto ${18 * (end - first)}px`;
      const element = html("div", { class: "chunk", style }, paintLines(sheet, first, end, comparison.regions));
      pane.chunks.push({ element, first: pane.lines + first, lines: end - first });
      sheet.element.append(element);
    }
    pane.lines += sheet.starts.length;
    code.append(sheet.element);
  }
  pane.files = sheets.length > 1 && html("select", { "aria-label": `Go to a file of ${student.name}` },
    html("option", { value: "", hidden: "" }, count(sheets.length, "file")),
    comparison.rows.map((row, place) => row[side] &&
      html("option", { value: place }, `${row[side].path} (${row[side].places.length})`)));
  const header = html("header", {}, html("b", { title: student.id }, student.name), pastTag(student),
    soft(`${percent(share)} matched`), student.handedIn && soft(`· ${student.handedIn}`), pane.files);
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

function lineInView(pane, y) {
  const chunk = pane.chunks.findLast(({ element }) => element.offsetTop <= y);
  if (!chunk) return 0;
  const { offsetTop, offsetHeight } = chunk.element;
  return chunk.first + chunk.lines * Math.min((y - offsetTop) / (offsetHeight || 1), 1);
}

function mapOf(comparison, panes, choose) {
  const { width, height, track } = MAP;
  const scale = height / Math.max(...panes.map((pane) => pane.lines));
  const left = [3, width - track - 3];
  const bar = (side, from, to, kind) =>
    svg("rect", { class: kind, x: left[side], width: track, y: from, height: to - from });
  const links = comparison.regions.map((region) => {
    const [[a0, a1], [b0, b1]] = region.places.map(({ sheet, first, last }) => {
      const top = (sheet.offset + first) * scale;
      return [top, top + Math.max((last + 1 - first) * scale, 2)];
    });
    const [x0, x1, middle] = [left[0] + track, left[1], width / 2];
    const d = `M${x0} ${a0}C${middle} ${a0} ${middle} ${b0} ${x1} ${b0}V${b1}C${middle} ${b1} ${middle} ${a1} ${x0} ${a1}Z`;
    return svg("g", { class: `link ${region.colour}`, "data-region": region.number, onclick: () => choose(region) },
      svg("title", {}, region.title),
      bar(0, a0, a1), svg("path", { d }), bar(1, b0, b1));
  });
  const tracks = panes.map((pane, side) => {
    const onclick = (event) => {
      const box = event.target.getBoundingClientRect();
      const line = (pane.lines * (event.clientY - box.top)) / box.height;
      bringTo(pane, (pane.chunks.findLast((chunk) => chunk.first <= line) ?? pane.chunks[0]).element, 30);
    };
    return fill(bar(side, 0, pane.lines * scale, "track"), { onclick }, []);
  });
  const windows = panes.map((pane, side) => {
    const frame = svg("rect", { class: "window", x: left[side] - 2, width: track + 4 });
    const follow = () => {
      const { scrollTop, clientHeight } = pane.code;
      const [from, to] = [scrollTop, scrollTop + clientHeight].map((y) => lineInView(pane, y) * scale);
      fill(frame, { y: from, height: Math.max(to - from, 4) }, []);
    };
    pane.code.onscroll = follow;
    requestAnimationFrame(follow);
    return frame;
  });
  const attributes = { class: "map", viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" };
  return svg("svg", { ...attributes, role: "img", "aria-label": "Map of the matches" }, tracks, links, windows);
}

/** `onChoice` hears of each region that becomes the current one. */
function sideBySide(comparison, pair, onChoice) {
  const panes = [paneOf(comparison, 0, pair.a, pair.matchedA), paneOf(comparison, 1, pair.b, pair.matchedB)];
  const element = html("div", { class: "panes" }, panes[0].element, mapOf(comparison, panes, choose), panes[1].element);
  const topIn = (pane, part) => part.getBoundingClientRect().top - pane.code.getBoundingClientRect().top;

  const linesOf = (sheet) => (sheet.lines ??= $$(".line", sheet.element));
  let current;
  let leader; // the pane that the reader is scrolling

  function highlight(selector) {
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
    const row = twinsOf(current).findLast((row) => row[side] <= number);
    return current.places.map(({ sheet }, each) => linesOf(sheet)[row[each]]);
  }

  function choose(region, clicked) {
    [current, leader] = [region, undefined];
    highlight(`[data-region="${region.number}"]`);
    let parts = region.places.map(({ sheet, first }) => linesOf(sheet)[first]);
    const side = panes.findIndex((pane) => pane.code.contains(clicked ?? null));
    // Deep in a long match, the partner's start is of no use.
    if (clicked && topIn(panes[side], parts[side]) < 24) parts = twinLines(side, clicked.closest(".line"));
    level(parts, clicked && topIn(panes[side], parts[side]));
    onChoice(region);
  }

  function showQuirk(number) {
    leader = undefined;
    highlight(`[data-quirk="${number}"]`);
    level(comparison.quirks[number - 1].map(({ sheet, first }) => linesOf(sheet)[first]), 160);
  }

  /** Within the current match the two sides scroll together; beyond it each is free. */
  function keepLevel(side) {
    const box = panes[side].code.getBoundingClientRect();
    const line = document.elementFromPoint(box.left + box.width / 2, box.top + READING_LINE)?.closest(".line");
    const twins = twinLines(side, line);
    if (twins) bringTo(panes[1 - side], twins[1 - side], topIn(panes[side], twins[side]), 0);
  }

  panes.forEach((pane, side) => {
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      pane.code.addEventListener(type, () => ([leader, pane.request] = [pane]), { passive: true });
    }
    pane.code.addEventListener("scroll", () => leader === pane && keepLevel(side));
    pane.code.onclick = ({ target }) => {
      const mark = target.closest("mark");
      if (mark && getSelection().isCollapsed) choose(comparison.regions[mark.dataset.region - 1], mark);
    };
    if (!pane.files) return;
    pane.files.onchange = () => {
      leader = undefined;
      comparison.rows[pane.files.value].forEach((sheet, each) => sheet && bringTo(panes[each], sheet.element, 0));
      pane.files.value = "";
      pane.code.focus();
    };
  });
  return { element, choose, showQuirk };
}
