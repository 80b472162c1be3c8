// The two works side by side, and the map between them.

const CHUNK = 60; // lines; the browser lays out only the chunks in view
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
function bringTo(pane, element, top) {
  const request = (pane.request = {});
  const scroll = (tries) => {
    if (pane.request !== request) return;
    const within = element.getBoundingClientRect().top - pane.code.getBoundingClientRect().top;
    pane.code.scrollTop += within - top;
    if (tries) requestAnimationFrame(() => scroll(tries - 1));
  };
  scroll(3);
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
      svg("title", {}, `Match ${region.number}: ${rarity(region.others)}`),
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

  function highlight(selector) {
    for (const part of $$(".current", element)) part.classList.remove("current");
    for (const part of $$(selector, element)) part.classList.add("current");
  }

  /** Neither side can scroll above its first line, so both go as low as the higher one can. */
  function level(parts, wanted = 90) {
    if (!parts.every(Boolean)) return;
    const top = Math.min(wanted, ...parts.map((part, side) => topIn(panes[side], part) + panes[side].code.scrollTop));
    parts.forEach((part, side) => bringTo(panes[side], part, top));
  }

  function choose(region, clicked) {
    const selector = `[data-region="${region.number}"]`;
    highlight(selector);
    const parts = panes.map((pane) => $$(selector, pane.code));
    const side = parts.findIndex((some) => some.includes(clicked));
    let chosen = parts.map((some) => some[0]);
    // Deep in a long match, the partner's start is of no use: go equally far into it.
    if (side >= 0 && topIn(panes[side], chosen[side]) < 24) {
      const far = parts[side].indexOf(clicked) / Math.max(parts[side].length - 1, 1);
      chosen = parts.map((some) => some[Math.round(far * (some.length - 1))]);
    }
    level(chosen, side >= 0 ? topIn(panes[side], chosen[side]) : undefined);
    onChoice(region);
  }

  function showQuirk(number) {
    highlight(`[data-quirk="${number}"]`);
    const lineOf = ({ sheet, first }) => $$(".line", sheet.element)[first];
    level(comparison.quirks[number - 1].map(lineOf), 160);
  }

  for (const pane of panes) {
    pane.code.onclick = ({ target }) => {
      const mark = target.closest("mark");
      if (mark && getSelection().isCollapsed) choose(comparison.regions[mark.dataset.region - 1], mark);
    };
    if (!pane.files) continue;
    pane.files.onchange = () => {
      comparison.rows[pane.files.value].forEach((sheet, side) => sheet && bringTo(panes[side], sheet.element, 0));
    };
  }
  return { element, choose, showQuirk };
}
