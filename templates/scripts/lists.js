// The overview's four lists. Besides what table.js needs, each tells the search of its items:
// their members, their pairs, their flagged parts, their states and their other words.

const pairOpener = ([a, b]) => fill(linkTo(a, b, namesOf([a, b])), { class: "opener" }, []);
const matchedShares = (pair) => (pair?.page ? `${percent(pair.matchedA)} / ${percent(pair.matchedB)}` : "");
const reasonOf = (pair) => pair?.reason ?? soft(pair?.flagged ? "Shares rare material" : "");
const notesIn = (among) => among.map(({ mark }) => mark.note).join(" ");
const newsTags = (members, among) => {
  const news = distinctOf(members.map((member) => member.news)).filter(Boolean).map((how) => `${how} work`);
  return (news.length || !among.some((pair) => pair.isNew) ? news : ["newly flagged"]).flatMap((text) => [" ", tag(text, "news")]);
};

/** What a search may ask of some students and their pairs, marks aside. */
const factsOf = (members, among) => [
  ...among.flatMap((pair) => [pair.flagged && "flagged", pair.strength, pair.isNew && "new", pair.flagged && pair.relation === "outside" && "outside"]),
  ...members.flatMap((member) => [member.news, isMissing(member) && "uncompared", member.isOutside ? "outside" : member.term && "past"]),
];
const withOneStrength = (facts) => (facts.includes("strong") ? facts.filter((fact) => fact !== "moderate") : facts);

const scoreColumn = (value, isFlagged) => ({
  title: "Score", width: "112px", className: "scored", descending: true, key: value,
  hint: "From 0 to 1: shared material, counted by how rare it is in the class",
  cell: (item) => value(item) >= 0 && meter(value(item), score(value(item)), isFlagged(item)),
});
const matchedColumn = (pairIn) => ({
  title: "Matched", width: "108px", className: "number labelled", descending: true,
  hint: "How much of each work is in matching passages",
  key: (item) => Math.max(pairIn(item)?.matchedA, pairIn(item)?.matchedB) || 0,
  cell: (item) => matchedShares(pairIn(item)),
});
const partsColumn = (pairsIn) => DATA.parts.length > 0 && {
  title: "Parts", width: `${Math.max(DATA.partLabels.slice(0, 8).reduce((sum, label) => sum + 14 + 7 * label.length, 0), 42) + 20}px`, descending: true,
  key: (item) => flaggedPartsIn(pairsIn(item)).length,
  cell: (item) => pairsIn(item).length > 0 && partCells(pairsIn(item)),
};
const decisionColumn = (stateOf, marksOn) => ({
  title: "Decision", width: "150px", className: "decision",
  key: (item) => [...DATA.gravestFirst, "unmarked"].map((state) => (stateOf(item).tally.has(state) ? 0 : 1)).join(""),
  cell: (item) => live(() => stateTags(stateOf(item), marksOn(item))),
});
const marksOnPair = (pair) => marksOnLink(pair.a, pair.b);
const marksOnCase = (theCase) => marksAbout(caseSubject(theCase));
const casesColumn = (casesOf) => ({
  title: "Case", width: "72px", className: "labelled", key: (item) => casesOf(item)[0]?.number ?? Infinity, cell: (item) => caseLinks(casesOf(item)),
});

const MOST_FACTS_IN_ROW = 3;
const CASE_HEADINGS = {
  strong: { title: "Strong cases.", advice: "Read these first." },
  question: { title: "Questions.", advice: "Several students share a text. Was it given? No one is flagged for it." },
  moderate: { title: "Leads.", advice: "Moderate flags, which honest work can get too. Read them if there is time." },
};

/** Whoever the search names comes first, so that a long case still shows them. */
function caseOpener(theCase) {
  const sought = theCase.members.filter((member) => wanted.people.has(member));
  const members = theCase.members.length > 2 ? distinctOf([...sought, ...theCase.members]) : theCase.best?.members ?? theCase.members;
  return html("a", { class: "opener", href: addressOfCase(theCase) }, namesOf(members));
}

function whyOfCase({ statements: all, best, members }) {
  const statements = all.filter(([kind]) => kind !== "timeline");
  const rest = statements.length - MOST_FACTS_IN_ROW;
  return [
    statements.slice(0, MOST_FACTS_IN_ROW).map(statementOf),
    rest > 0 && html("p", { class: "fact soft" }, `And ${count(rest, "more fact")}.`),
    best && html("p", { class: "fact" }, members.length > 2 && soft("Closest pair: "), reasonOf(best)),
  ];
}

const caseList = {
  items: () => cases,
  headingOf: (theCase) => CASE_HEADINGS[theCase.kind],
  membersOf: (theCase) => theCase.members,
  pairsOf: (theCase) => theCase.links,
  partsOf: (theCase) => theCase.parts,
  statesOf: (theCase) =>
    [theCase.kind, ...theCase.facts, ...stateWords(caseState(theCase)), ...withOneStrength(factsOf(theCase.members, theCase.links))],
  wordsOf: (theCase) =>
    [...theCase.parts, ...theCase.statements.map(([, , quote]) => quote), ...theCase.facts, theCase.best?.reason, notesIn(marksOnCase(theCase))].join(" "),
  empty: () => nothingOr("No one is flagged. The Pairs list has the closest pairs."),
  columns: [
    { title: "#", width: "52px", className: "number", key: (c) => c.number, cell: (c) => soft(c.number) },
    { title: "Students", width: "23%", className: "who", key: (c) => folded(c.members[0].name), cell: (c) => [caseOpener(c), newsTags(c.members, c.links)] },
    { title: "Size", width: "56px", className: "number labelled", descending: true, key: (c) => c.members.length, cell: (c) => c.members.length },
    { title: "Kind", width: "92px", key: (c) => Object.keys(CASE_HEADINGS).indexOf(c.kind), cell: kindTag },
    DATA.parts.length > 0 && { title: "Parts", width: "110px", key: (c) => c.parts.join(), cell: (c) => c.parts.join(", ") },
    scoreColumn((theCase) => (theCase.best ? scoreInCase(theCase, theCase.best) : -1), () => true),
    { title: "Why", className: "why", cell: whyOfCase },
    decisionColumn(caseState, marksOnCase),
  ].filter(Boolean),
};

const strengthRank = (pair) => isStrong(pair) + pair.flagged;
let pairsByStrength;
const pairList = {
  items: () => (pairsByStrength ??= pairs.toSorted((x, y) => strengthRank(y) - strengthRank(x))),
  membersOf: (pair) => pair.members,
  pairsOf: (pair) => [pair],
  partsOf: (pair) => flaggedPartsIn([pair]),
  statesOf: (pair) => [...stateWords(pairState(pair)), ...factsOf(pair.members, [pair])],
  wordsOf: (pair) => `${pair.reason ?? ""} ${pair.relation} ${pair.b.term} ${notesIn(marksOnPair(pair))}`,
  empty: () => nothingOr("No two submissions have anything in common."),
  columns: [
    { title: "#", width: "56px", className: "number", key: (p) => p.rank, cell: (p) => soft(p.rank) },
    { title: "Students", width: "22%", className: "who", key: (p) => folded(p.a.name), cell: (p) => [pairOpener(p.members), newsTags(p.members, [p])] },
    { title: "Flag", width: pairs.some((pair) => pair.relation) ? "145px" : "116px", descending: true, key: strengthRank, cell: standingTag },
    casesColumn((pair) => flaggedCasesOf(pair.a).filter((theCase) => pair.b.cases.includes(theCase))),
    partsColumn((pair) => [pair]),
    scoreColumn((pair) => pair.score, (pair) => pair.flagged),
    matchedColumn((pair) => pair),
    { title: "Why", className: "why", cell: reasonOf },
    decisionColumn(pairState, marksOnPair),
  ].filter(Boolean),
};

const urgency = (student) => (isMissing(student) ? 2 : student.closestScore) - (student.term ? 3 : 0);
let studentsByUrgency;
const studentList = {
  items: () => (studentsByUrgency ??= students.toSorted((x, y) => urgency(y) - urgency(x))),
  membersOf: (student) => [student],
  pairsOf: (student) => student.pairs,
  partsOf: (student) => flaggedPartsIn(student.pairs),
  statesOf: (student) => [...stateWords(studentState(student)), ...withOneStrength(factsOf([student], student.pairs))],
  wordsOf: (student) => `${student.status} ${student.term} ${student.lost.join(" ")} ${notesIn(marksOfStudent(student))}`,
  empty: () => nothingOr(""),
  columns: [
    {
      title: "Student", width: "26%", className: "who", key: (student) => folded(student.name),
      cell: (s) => [nameOf(s), s.name !== s.id && [" ", html("small", {}, s.id)], newsTags([s], s.pairs)],
    },
    students.some((student) => student.handedIn) &&
      { title: "Handed in", width: "140px", key: (s) => s.handedIn, cell: (s) => s.handedIn },
    casesColumn(flaggedCasesOf),
    partsColumn(flaggedPairsOf),
    scoreColumn((student) => (student.closest ? student.closestScore : -1), (student) => pairOf(student, student.closest)?.flagged),
    { title: "Closest match", className: "why", key: (s) => folded(s.closest?.name ?? ""), cell: (s) => [closestMatch(s), lostWork(s)] },
    decisionColumn(studentState, marksOfStudent),
  ].filter(Boolean),
};

/** To the pair's page, or to the question or the case that the mark bears on now. */
function markOpener(placed) {
  const { mark, members, topic } = placed;
  const where = soft(topic ? " (a question)" : mark.parts.length > 0 && ` (${mark.parts.join(", ")})`);
  if (members.length === 2 && !topic) return [pairOpener(members), where];
  const theCase = topic.number ? topic : pairsUnder(placed).flatMap((pair) => pair.cases).find((each) => marksOnCase(each).includes(placed));
  return [html(theCase ? "a" : "span", { class: "opener", href: theCase && addressOfCase(theCase) }, namesOf(members)), where];
}

function markTags(placed) {
  const { decision, settles } = placed.mark;
  const { tally, cautions } = markState(placed);
  const hasChanged = !placed.topic && [...placed.changed.values()].some(Boolean);
  const caution = hasChanged ? "work changed" : cautions.some((text) => text.startsWith("case")) && "case changed";
  return spaced([
    decision && tag(DECISIONS[decision], decision),
    decision && settles && html("small", {}, "settles it"),
    decision && tally.has("disputed") && tag(STATE_LABELS.disputed, "disputed"),
    placed.members.some((member) => member.isAbsent) ? tag("someone is no longer in the scan", "warning") : decision && caution && tag(caution, "warning"),
  ]);
}

/** How to get a file on those whom a mark confirms, without any who have been taken out. */
function panelFileOfMark({ mark, links }) {
  const confirmed = links.filter(([a, b]) => decisionOn(a, b, mark.parts).decision !== "dismissed");
  const members = distinctOf(confirmed.flat());
  return mark.decision === "confirmed" && members.length > 1 && members.every(isCompared) && caseCommand(members);
}

const pairsUnder = ({ links }) => links.map(([a, b]) => pairOf(a, b)).filter(Boolean);
const markList = {
  items: () => placings.inForce.toSorted((x, y) => compare(x.mark.decision || "~", y.mark.decision || "~")),
  membersOf: (placed) => placed.members,
  pairsOf: pairsUnder,
  partsOf: (placed) => (placed.mark.parts.length ? placed.mark.parts : placed.topic.parts ?? flaggedPartsIn(pairsUnder(placed))),
  statesOf: (placed) => [
    placed.mark.decision,
    ...stateWords(markState(placed)).filter((word) => ["disputed", "recheck"].includes(word)),
    ...factsOf(placed.members, pairsUnder(placed)),
  ],
  wordsOf: ({ mark }) => `${mark.note} ${mark.by}`,
  empty: () => nothingOr("No marks yet. Open a case and press c, u or d."),
  columns: [
    { title: "Students", width: "24%", className: "who", key: (placed) => folded(placed.members[0].name), cell: markOpener },
    { title: "Mark", width: "150px", className: "decision", key: ({ mark }) => mark.decision, cell: markTags },
    { title: "Note", className: "why note", cell: ({ mark }) => mark.note },
    { title: "By", width: "150px", key: ({ mark }) => mark.by, cell: (p) => [p.mark.by || markedBy(p), " ", isOwnMark(p) && takeBackButton(p)] },
    {
      title: "A file for a panel", width: "28%", className: "why",
      cell: panelFileOfMark,
    },
  ],
};

const LISTS = new Map(Object.entries({ cases: caseList, pairs: pairList, students: studentList, marks: markList }));
