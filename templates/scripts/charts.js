// The class's distribution, and the picture of a group.

const BINS = 40;
const MOST_WITH_SCORES = 14; // members; beyond it a square is too small for a number
const MOST_WITH_EVERY_PAIR = 50; // as in candidates.py
const MOST_PICTURED = 60; // as many as a case takes

const meter = (share, text, isFlagged) =>
  html("span", { class: `score${isFlagged ? " flagged" : ""}` }, text,
    html("span", { class: "meter", style: `--share: ${percent(share)}` }));

function distribution() {
  const bins = Array.from({ length: BINS }, () => ({ all: 0, flagged: 0 }));
  for (const student of students.filter((student) => !student.status && !student.term)) {
    const bin = bins[Math.min(Math.floor(student.closestScore * BINS), BINS - 1)];
    bin.all += 1;
    bin.flagged += Boolean(student.group);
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

/** Each next member is the closest to one already placed, so that close members sit together. */
function closeTogether(group) {
  const placed = new Set(group.best?.members);
  while (placed.size < Math.min(group.members.length, MOST_PICTURED)) {
    const link = group.pairs.find(({ a, b }) => placed.has(a) !== placed.has(b));
    for (const member of link?.members ?? [group.members.find((m) => !placed.has(m))]) placed.add(member);
  }
  return [...placed];
}

function square(a, b, lowest, isDense) {
  if (a === b) return html("span", { class: "square self" });
  if (a.term && b.term) return html("span", { class: "square self", title: "Both are past work" });
  const pair = pairOf(a, b);
  if (!pair) return html("span", { class: "square", title: `${a.name} and ${b.name}: not listed` });
  const depth = 18 + (82 * (pair.score - lowest)) / (1 - lowest);
  const title = `${a.name} and ${b.name}: ${score(pair.score)}${pair.page ? "" : " (no page)"}`;
  return html(
    "a",
    {
      class: `square scored${depth > 66 ? " deep" : ""}`,
      // The shades in between are too dark for black numbers and too light for white ones.
      style: `--depth: ${depth > 66 ? 56 + depth * 0.44 : depth * 0.75}%`,
      href: addressOf(pair.a, pair.b),
      title,
      "aria-label": title,
      tabindex: isDense && -1,
    },
    !isDense && score(pair.score),
  );
}

function groupPicture(group) {
  const members = closeTogether(group);
  const isDense = members.length > MOST_WITH_SCORES;
  const lowest = Math.min(0.9, DATA.flagScore, group.pairs.at(-1)?.score ?? 0);
  const timeOf = (member) => Date.parse(`${member.handedIn.replace(" ", "T")}Z`);
  const times = members.filter((member) => member.handedIn).map(timeOf);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const when = (member) => {
    const dot = html("i", { style: `left: ${(100 * (timeOf(member) - first)) / (last - first || 1)}%` });
    return member.handedIn && [html("span", { class: "timeline" }, dot), member.handedIn];
  };
  const head = html("tr", {}, html("td"),
    members.map((_, place) => html("th", {}, (!isDense || place % 5 === 4) && place + 1)),
    times.length > 0 && html("th", { class: "when" }, "Handed in"));
  const rows = members.map((member, place) => {
    const best = member.pairs.find((pair) => pair.flagged && pair.page);
    const name = html("a", { href: best && addressOf(best.a, best.b) }, nameOf(member));
    return html("tr", {},
      html("th", { scope: "row" }, soft(`${place + 1} `), name),
      members.map((other) => html("td", {}, square(member, other, lowest, isDense))),
      times.length > 0 && html("td", { class: "when" }, when(member)));
  });
  const everyone = html("a", { href: `#students/group ${group.number}` }, "list them all");
  return html("div", { class: "picture" },
    html("h3", {}, "Who is close to whom"),
    html("table", { class: `matrix${isDense ? " dense" : ""}` }, html("thead", {}, head), html("tbody", {}, rows)),
    html("small", {},
      "The stronger the colour, the higher the score. A square opens that pair, and a name its closest match.",
      group.members.length > MOST_WITH_EVERY_PAIR
        ? " In a group this large only each member's closest pairs are listed, so an empty square may be a close pair too."
        : " An empty square is a pair that is not flagged.",
      members.filter((member) => member.term).length > 1 && " Past works are not compared with each other.",
      times.length > 0 && " Who handed in first does not show who wrote it.",
      members.length < group.members.length && [` These are ${members.length} of the members; `, everyone, "."]));
}
