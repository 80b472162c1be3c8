// From a work's text and a pair's spans to what each character belongs to.

const STYLES = DATA.styles;
const STARTER = STYLES.indexOf("starter");
const COLOURS = 6;
const [SAME, CHANGED, ALONE, NOT_COMPARED] = [0, 1, 2, 3];
const MARK_LETTERS = "scon"; // as in model/evidence.py
// Joiners and direction marks belong in emoji, and in scripts such as Persian and Hindi.
const INVISIBLE = /[\0-\x08\x0b-\x1f\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff]|(?<![\p{ExtPict}\p{EMod}\ufe0f\u0590-\u1cff])[\u200c-\u200f]/gu;

/** Positions count code points, and JavaScript's strings count UTF-16 units. */
function unitsOf(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (position) => position;
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return (position) => units[position];
}

function stylesOf(file, unit) {
  const styles = new Uint8Array(file.text.length);
  const packed = atob(file.ranges);
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = packed.charCodeAt(at);
  const numbers = new DataView(bytes.buffer);
  for (let at = 0; at < bytes.length; at += 8) {
    const [start, rest] = [numbers.getInt32(at, true), numbers.getInt32(at + 4, true)];
    if (!file.prose || (rest & 7) >= STARTER) styles.fill(rest & 7, unit(start), unit(start + (rest >> 3)));
  }
  return styles;
}

function lineAt(sheet, position) {
  let [low, high] = [0, sheet.starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (sheet.starts[middle] <= position) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** One file, with what each of its characters belongs to. */
function sheetOf(file, language) {
  const { text, path, prose } = file;
  const unit = unitsOf(text);
  const starts = [0];
  for (let at = 0; (at = text.indexOf("\n", at) + 1) && at < text.length; ) starts.push(at);
  const invisible = new Set([...text.matchAll(INVISIBLE)].map((found) => found.index));
  const sheet = {
    path, text, unit, starts, invisible, prose,
    language: (prose && language) || undefined,
    styles: stylesOf(file, unit),
    regionAt: new Int32Array(text.length), // a region's number, from 1
    stateAt: new Uint8Array(text.length),
    sentenceAt: new Uint16Array(text.length), // within its region
    quirkAt: new Uint16Array(text.length),
    places: [],
  };
  sheet.cells = new Map(file.cells.map(([start, cell]) => [lineAt(sheet, unit(start)), cell]));
  sheet.numbers = new Int32Array(starts.length); // a notebook's lines count from each cell
  sheet.cellAt = new Int32Array(starts.length);
  for (let line = 0, n = 0; line < starts.length; line++) {
    sheet.numbers[line] = n = sheet.cells.has(line) ? 1 : n + 1;
    sheet.cellAt[line] = sheet.cells.get(line) ?? sheet.cellAt[line - 1];
  }
  return sheet;
}

function placeOf(sheets, [file, from, to], layer, number) {
  const sheet = sheets[file];
  const [start, end] = [sheet.unit(from), sheet.unit(to)];
  sheet[layer].fill(number, start, end);
  return { sheet, start, end, first: lineAt(sheet, start), last: lineAt(sheet, end - 1) };
}

function regionOf(sides, [a, b, aMarks, bMarks, anchors, tokens, rare, label], number) {
  const offsets = `0,0 ${anchors}`.trim().split(" ").map((anchor) => anchor.split(",").map(Number));
  const places = [[a, aMarks], [b, bMarks]].map(([span, marks], side) => {
    const place = placeOf(sides[side], span, "regionAt", number);
    const { sheet } = place;
    let at = span[1];
    for (const [, letter, length] of marks.matchAll(/([a-z])(\d+)/g)) {
      sheet.stateAt.fill(MARK_LETTERS.indexOf(letter), sheet.unit(at), sheet.unit((at += Number(length))));
    }
    place.anchors = offsets.map((offset) => sheet.unit(span[1] + offset[side]));
    if (sheet.prose) place.anchors.forEach((start, n) => sheet.sentenceAt.fill(n, start, place.anchors[n + 1] ?? place.end));
    sheet.places.push(place);
    return place;
  });
  const colour = `c${(number - 1) % COLOURS}`;
  return { number, places, tokens, label, colour, classes: rare ? `${colour} rare` : colour };
}

/** The line of a region's other side that stands opposite one on this side. */
function oppositeLine(region, side, line) {
  const [here, there] = [region.places[side], region.places[1 - side]];
  const anchor = here.anchors.findLastIndex((start) => lineAt(here.sheet, start) <= line);
  const [from, to] = [here, there].map(({ sheet, anchors }) => lineAt(sheet, anchors[anchor]));
  return Math.min(to + line - from, lineAt(there.sheet, there.anchors[anchor + 1] ?? there.end - 1));
}

/** A page's data and its two works, ready to paint. */
function comparisonOf(page, works) {
  const sides = works.map((work) => work.files.map((file) => sheetOf(file, page.language)));
  return {
    sides,
    rows: page.rows.map((files) => files.map((file, side) => sides[side][file])),
    regions: page.regions.map((region, place) => regionOf(sides, region, place + 1)),
    quirks: page.quirks.map((spans, place) => spans.map((span, side) => placeOf(sides[side], span, "quirkAt", place + 1))),
  };
}
