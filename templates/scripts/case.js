// Lines two works up row by row, since paper cannot scroll one side to meet the other.

/** The heaviest run of regions that come in the same order on both sides. */
function inStep(regions) {
  const chains = [];
  for (const region of regions) {
    const before = chains
      .filter((chain) => chain.region.places[1].start < region.places[1].start)
      .reduce((best, chain) => (best?.tokens >= chain.tokens ? best : chain), undefined);
    chains.push({ region, before, tokens: region.tokens + (before?.tokens ?? 0) });
  }
  const run = [];
  for (let chain = chains.sort((x, y) => y.tokens - x.tokens)[0]; chain; chain = chain.before) run.push(chain.region);
  return run.reverse();
}

/** Lines `from` to `end` of each sheet, with each row of `twins` level. */
function linedUp(comparison, names, sheets, from, end, twins) {
  const body = html("tbody");
  const next = [...from];
  const drawUpTo = (stops) => {
    while (next.some((line, side) => line < stops[side])) {
      const cells = sheets.map((sheet, side) =>
        html("td", {}, next[side] < stops[side] && paintLines(sheet, next[side], ++next[side], comparison.regions)));
      body.append(html("tr", {}, cells));
    }
  };
  for (const row of twins) if (row.every((line, side) => line >= next[side])) drawUpTo(row);
  drawUpTo(end);
  const heads = sheets.map((sheet, side) =>
    html("th", {}, html("span", { class: "whose" }, names[side]),
      sheet ? fileHeading(sheet) : html("div", { class: "file-name" }, soft("no such file"))));
  const classes = `lined-up code${comparison.prose ? " prose" : ""}`;
  return html("table", { class: classes }, html("thead", {}, html("tr", {}, heads)), body);
}

function showWorks(into, page, works) {
  const comparison = comparisonOf(page, works);
  const names = [into.dataset.a, into.dataset.b];
  const moved = new Set(comparison.regions);
  for (const sheets of comparison.rows) {
    const level = inStep(comparison.regions.filter(({ places }) => places.every((p, side) => p.sheet === sheets[side])));
    for (const region of level) moved.delete(region);
    const ends = sheets.map((sheet) => sheet?.starts.length ?? 0);
    into.append(linedUp(comparison, names, sheets, [0, 0], ends, level.flatMap(twinsOf)));
  }
  if (!moved.size) return;
  const again = html("div", { class: "moved" },
    html("h3", {}, "Passages that stand in different places"),
    html("p", {}, "These could not be shown opposite each other above, so here they are again."));
  for (const region of moved) {
    const column = (part) => region.places.map(part);
    const [sheets, from, end] = [column((p) => p.sheet), column((p) => p.first), column((p) => p.last + 1)];
    again.append(linedUp(comparison, names, sheets, from, end, twinsOf(region)));
  }
  into.append(again);
}

const worksById = new Map(DATA.works.map((work) => [work.id, work]));
DATA.pages.forEach((page, place) => {
  showWorks($$(".works")[place], page, [worksById.get(page.a), worksById.get(page.b)]);
});
