// Small pictures of scores: a meter, the class's distribution, and the parts.

const BINS = 40;

const meter = (share, text, isFlagged) =>
  html("span", { class: `score${isFlagged ? " flagged" : ""}` }, text,
    html("span", { class: "meter", style: `--share: ${percent(share)}` }));

function distribution() {
  const bins = Array.from({ length: BINS }, () => ({ all: 0, flagged: 0 }));
  for (const student of students.filter((student) => !student.status && !student.term)) {
    const bin = bins[Math.min(Math.floor(student.closestScore * BINS), BINS - 1)];
    bin.all += 1;
    bin.flagged += student.pairs.some((pair) => pair.flagged);
  }
  const tallest = Math.max(...bins.map((bin) => bin.all));
  const part = (n, kind) => n > 0 && html("i", { class: kind, style: `height: ${(100 * n) / tallest}%` });
  const bars = bins.map(({ all, flagged }, place) => {
    const range = `${score(place / BINS)} to ${score((place + 1) / BINS)}`;
    const title = `${range}: ${count(all, "submission")}, ${flagged} flagged`;
    return html("span", { class: "bin", title }, part(flagged, "flagged"), part(all - flagged));
  });
  const threshold = html(
    "span",
    { class: `threshold${DATA.flagScore > 0.7 ? " late" : ""}`, style: `left: ${100 * DATA.flagScore}%` },
    `flag score ${score(DATA.flagScore)}`,
  );
  const label = "Histogram of each submission's closest match; the Students list has the figures";
  return [
    html("div", { class: "bins", role: "img", "aria-label": label }, bars, threshold),
    html("div", { class: "axis" }, ["0", "0.25", "0.5", "0.75", "1"].map((x) => html("span", {}, x))),
  ];
}

/** A cell for each part, from the best of these pairs there. Its label is that of its filter. */
function partCells(among) {
  return html("span", { class: "part-cells" }, DATA.parts.map((name, place) => {
    const answers = among.flatMap((pair) => pair.parts.filter((part) => part.name === name));
    const flagged = answers.filter((part) => part.flagged);
    const best = (flagged.length ? flagged : answers).reduce((most, part) => Math.max(most, part.score), 0);
    const said = answers.length ? `${score(best)}, ${flagged.length ? "flagged" : "not flagged"}` : "not compared in both";
    const kind = flagged.length ? "flagged" : answers.length ? "answered" : "";
    return html("span", { class: `part ${kind}`, role: "img", title: `${name}: ${said}`, "aria-label": `${name}: ${said}` }, DATA.partLabels[place]);
  }));
}
