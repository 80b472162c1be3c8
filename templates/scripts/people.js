// A card for each student whom the search names, on any tab; and who matches outside work.

const MOST_CARDS = 3; // one line of them on a laptop, so that the list stays in view
const MOST_PARTNERS = 8;

const lostWork = (student) =>
  student.lost.map((file) => html("div", { class: "lost" }, tag("may be work", "warning"), ` ${file}`));

const caseLinks = (among, textOf = (theCase) => theCase.number) =>
  among.flatMap((theCase, place) => [place > 0 && ", ", linkToCase(theCase, textOf(theCase))]);

function closestMatch(student) {
  if (student.isJoined) return [soft(student.status)];
  if (student.status) return [tag("not compared", "warning"), " ", student.status];
  if (!student.closest) return [soft(student.term ? "no close match in current work" : "nothing in common with anyone")];
  const pair = pairOf(student, student.closest);
  const href = addressOf(...(pair?.members ?? [student, student.closest]));
  const match = canOpen(student, student.closest)
    ? html("a", { class: "opener", href }, nameOf(student.closest))
    : [nameOf(student.closest), soft(" has no page with this work. "), html("a", { class: "how", href }, "How to compare them")];
  return [match, " ", pair && standingTag(pair)].flat();
}

function partnersOf(student) {
  const flagged = flaggedPairsOf(student);
  const rows = flagged.slice(0, MOST_PARTNERS).map((pair) =>
    html("li", {}, linkTo(pair.a, pair.b, nameOf(otherSide(pair, student))), soft(` ${score(pair.score)} `), strengthTag(pair), " ",
      live(() => stateTags(pairState(pair), []))));
  return [
    html("p", {}, "Flagged with:"),
    html("ul", {}, rows),
  ];
}

function personCard(student) {
  const unflagged = student.status ? [] : [tag("not flagged"), student.closest ? ` Closest match, at ${score(student.closestScore)}: ` : " "];
  return html("section", { class: "person" },
    html("h3", {}, nameOf(student), " ", student.name !== student.id && html("small", {}, `${student.id} `),
      live(() => stateTags(studentState(student), marksOfStudent(student)))),
    flaggedPairsOf(student).length ? partnersOf(student) : html("p", {}, unflagged, closestMatch(student)),
    html("p", {},
      student.cases.length > 0 && ["In ", ...caseLinks(student.cases, (theCase) => caseTitle(theCase).toLowerCase()), ". "],
      flaggedPairsOf(student).length > MOST_PARTNERS && html("a", { href: searchAddress("pairs", `${student.id} flagged`) }, "More pairs.")),
    lostWork(student));
}

function personCards(people, query) {
  const all = html("a", { href: searchAddress("students", query) }, `${count(people.length, "student")} match the search`);
  return [...people.slice(0, MOST_CARDS).map(personCard), people.length > MOST_CARDS ? html("p", {}, all) : ""];
}

function outsideMatches() {
  const flagged = pairs.filter((pair) => pair.flagged && pair.relation === "outside");
  const best = [...lastOfEach(flagged.toReversed(), (pair) => pair.a).values()].sort((x, y) => x.rank - y.rank);
  const rows = best.slice(0, MOST_PARTNERS).map((pair) =>
    html("li", {}, linkTo(pair.a, pair.b, nameOf(pair.a), soft(" and "), pair.b.name), soft(` ${score(pair.score)} `), strengthTag(pair)));
  return [
    html("h2", {}, best.length ? `${count(best.length, "student")} flagged with outside work` : "No one is flagged with outside work"),
    html("ul", {}, rows),
    best.length > MOST_PARTNERS ? html("a", { href: searchAddress("pairs", "outside flagged") }, "See them all") : "",
  ];
}
