// Which line of a match stands opposite which. The two sides may differ in comments and layout.

const WIDEST_DRIFT = 150; // lines that one side may run ahead of the other

/** What a line looks like whatever its names, numbers, strings and spacing are. */
function skeletonOf(sheet, line) {
  const [start, end] = [sheet.starts[line], sheet.starts[line + 1] ?? sheet.text.length];
  if (sheet.prose) return sheet.text.slice(start, end).trim().slice(0, 12);
  let skeleton = "";
  for (let at = start; at < end; at++) {
    const style = STYLES[sheet.styles[at]];
    if (style === "keyword") skeleton += "!";
    else if (style !== "comment") skeleton += style === "string" ? "x" : sheet.text[at];
  }
  const bare = skeleton.replace(/[\p{L}\p{N}_█]+/gu, "x").replace(/\s+/g, "");
  return bare.replace(/[{}]/g, "") || bare; // wherever the author puts braces
}

/** Rising [left line, right line] rows: the first lines, then a longest common subsequence. */
function twinsOf(region) {
  if (region.twins) return region.twins;
  const [left, right] = region.places.map(({ sheet, first, last }) =>
    Array.from({ length: last - first }, (_, place) => skeletonOf(sheet, first + 1 + place)),
  );
  // Only a band about the diagonal is searched, so that a long match costs no more per line.
  const from = (i) => Math.max(Math.round((i * right.length) / (left.length || 1)) - WIDEST_DRIFT, 0);
  const best = [];
  const gain = (i, j) => (left[i] === right[j] ? left[i].length : 0);
  const rest = (i, j) => best[i]?.[Math.max(j - from(i), 0)] ?? 0;
  for (let i = left.length - 1; i >= 0; i--) {
    const first = from(i);
    const row = (best[i] = new Uint32Array(Math.min(2 * WIDEST_DRIFT, right.length - first)));
    for (let j = first + row.length - 1; j >= first; j--) {
      row[j - first] = Math.max(gain(i, j) + rest(i + 1, j + 1), rest(i + 1, j), rest(i, j + 1));
    }
  }
  const [a, b] = region.places;
  region.twins = [[a.first, b.first]];
  for (let i = 0, j = 0; i < left.length && j < right.length; ) {
    if (gain(i, j) && rest(i, j) === gain(i, j) + rest(i + 1, j + 1)) {
      region.twins.push([a.first + ++i, b.first + ++j]);
    } else if (rest(i + 1, j) > rest(i, j + 1) || j + 1 >= from(i) + 2 * WIDEST_DRIFT) i++;
    else j++;
  }
  return region.twins;
}
