// Lines two works up row by row, since paper cannot scroll one side to meet the other.

const MOSTLY = 0.8; // of two files' matches must be in one order, or lining up leaves great holes
const NEARBY = 5; // lines; passages this close on both sides are shown as one excerpt

const tokensIn = (regions) => regions.reduce((sum, region) => sum + region.tokens, 0);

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
  let chain = chains.sort((x, y) => y.tokens - x.tokens)[0];
  for (; chain; chain = chain.before) run.push(chain.region);
  return run.reverse();
}

/** Gathers neighbouring regions. An excerpt is lines `from` to `end` of two sheets. */
function excerptsOf(regions) {
  const excerpts = [];
  for (const region of regions) {
    const open = excerpts.at(-1);
    const isNear = ({ sheet, first, last }, side) =>
      sheet === open.sheets[side] && first < open.end[side] + NEARBY &&
      first >= (first === last ? open.from[side] : open.end[side] - 1);
    if (!open || !region.places.every(isNear)) {
      const sheets = region.places.map((place) => place.sheet);
      excerpts.push({ sheets, from: [Infinity, Infinity], end: [0, 0], regions: [] });
    }
    const { from, end, regions: held } = excerpts.at(-1);
    held.push(region);
    region.places.forEach(({ first, last }, side) => {
      [from[side], end[side]] = [Math.min(from[side], first), Math.max(end[side], last + 1)];
    });
  }
  return excerpts;
}

function rowsOf({ sheets, from, end, regions }, comparison) {
  const body = html("tbody");
  const next = [...from];
  const cell = (side, stop) =>
    html("td", {}, next[side] < stop && paintLines(sheets[side], next[side], ++next[side], comparison.regions));
  for (const stops of [...inStep(regions).flatMap(twinsOf), end]) {
    if (stops !== end && stops.some((line, side) => line < next[side])) continue;
    while (stops.some((line, side) => line > next[side])) {
      body.append(html("tr", {}, cell(0, stops[0]), cell(1, stops[1])));
    }
  }
  return body;
}

/** One table for each run of excerpts from the same two files. */
function tablesOf(excerpts, comparison, names) {
  const tables = [];
  excerpts.forEach((excerpt, place) => {
    const { sheets } = excerpt;
    if (sheets.some((sheet, side) => !place || sheet !== excerpts[place - 1].sheets[side])) {
      const heads = sheets.map((sheet, side) =>
        html("th", {}, names[side] !== sheet?.path && html("span", { class: "whose" }, names[side]),
          sheet ? fileHeading(sheet) : html("div", { class: "file-name" }, soft("no such file"))));
      const classes = `lined-up code${comparison.prose ? " prose" : ""}`;
      tables.push(html("table", { class: classes, lang: comparison.language }, html("thead", {}, html("tr", {}, heads))));
    }
    tables.at(-1).append(rowsOf(excerpt, comparison));
  });
  return tables;
}

function showWorks(into, page, works) {
  const comparison = comparisonOf(page, works);
  const moved = new Set(comparison.regions);
  const [level, others, given] = [[], [], []];
  for (const sheets of comparison.rows) {
    const isHere = (place, side) => place.sheet === sheets[side];
    const regions = inStep(comparison.regions.filter(({ places }) => places.every(isHere)));
    const touching = comparison.regions.filter(({ places }) => places.some(isHere));
    const whole = { sheets, from: [0, 0], end: sheets.map((sheet) => sheet?.starts.length ?? 0), regions: [] };
    if (regions.length && tokensIn(regions) >= MOSTLY * tokensIn(touching)) {
      for (const region of regions) moved.delete(region);
      level.push({ ...whole, regions });
    } else (sheets.every((sheet) => !sheet || isOnlyStarter(sheet)) ? given : others).push(whole);
  }
  const tables = (excerpts) => tablesOf(excerpts, comparison, [into.dataset.a, into.dataset.b]);
  const part = (kind, heading, excerpts) =>
    excerpts.length > 0 && html("div", { class: kind }, html("h3", {}, heading), tables(excerpts));
  const paths = new Set(given.flatMap(({ sheets }) => sheets.filter(Boolean).map((sheet) => sheet.path)));
  const files = page.prose ? "documents" : "files";
  fill(into, {}, [
    part("whole", `The ${files} in full, lined up`, level),
    part("moved", "Matching passages that stand in different places, lined up", excerptsOf(moved)),
    part("whole", `The ${level.length ? "other " : ""}${files} in full`, others),
    paths.size > 0 &&
      html("details", { class: "whole" },
        html("summary", {}, `Files with only ${page.prose ? "given text" : "starter code"}: ${[...paths].join(", ")}`), tables(given)),
  ]);
}

const worksById = new Map(DATA.works.map((work) => [work.id, work]));
DATA.pages.forEach((page, place) => {
  showWorks($$(".works")[place], page, [worksById.get(page.a), worksById.get(page.b)]);
});
