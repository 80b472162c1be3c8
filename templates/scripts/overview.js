// The overview's four lists, and their search.

const wordsOf = (student) => `${student.id} ${student.name} ${student.term && `past ${student.term}`}`;
const pairLink = ({ a, b }) => html("a", { class: "opener", href: addressOf(a, b) }, namesOf([a, b]));
const matched = (pair) => pair?.page && `${percent(pair.matchedA)} / ${percent(pair.matchedB)}`;
const reasonOf = (pair) => pair?.reason ?? soft(pair?.flagged ? "Shares rare material; no page" : "No page");
const nothing = (message) => () => ($("#search").value ? "Nothing matches the search." : message);

const scoreColumn = (value, isFlagged) => ({
  title: "Score", width: "120px", descending: true, key: value,
  hint: "From 0 to 1: shared material, counted by how rare it is in the class",
  cell: (item) => value(item) >= 0 && meter(value(item), score(value(item)), isFlagged(item)),
});
const matchedColumn = (pairIn) => ({
  title: "Matched", width: "112px", className: "number", descending: true,
  hint: "How much of each work is in matching passages",
  key: (item) => Math.max(pairIn(item)?.matchedA, pairIn(item)?.matchedB) || 0,
  cell: (item) => matched(pairIn(item)) || "",
});
const markColumn = {
  title: "Mark", width: "150px",
  key: ({ members }) => verdictOn(members).decision ?? "~",
  cell: (subject) => live(() => verdictTags(subject)),
};

const groupList = {
  items: () => groups,
  empty: nothing("No pair is flagged. The Pairs list has the closest ones."),
  words: (group) => `${group.members.map(wordsOf).join(" ")} ${group.best?.reason ?? ""}`,
  changing: verdictWords,
  groupOf: (group) => group.number,
  columns: [
    { title: "#", width: "52px", className: "number", key: (g) => g.number, cell: (g) => soft(g.number) },
    {
      title: "Students", width: "26%", key: (group) => folded(group.members[0].name),
      cell: ({ members, best }) =>
        members.length === 2 && best ? pairLink(best) : html("button", { class: "opener" }, namesOf([...new Set([...(best?.members ?? []), ...members])], 3)),
    },
    { title: "Size", width: "62px", className: "number", descending: true, key: (g) => g.members.length, cell: (g) => g.members.length },
    scoreColumn((group) => group.best?.score, () => true),
    matchedColumn((group) => group.best),
    { title: "Why", cell: (group) => [reasonOf(group.best), group.members.length > 2 && soft(" (closest pair)")] },
    markColumn,
  ],
  opened: new Set(),
  details: (group) =>
    html("div", { class: "group" }, groupPicture(group),
      html("aside", {},
        group.best && html("a", { class: "button", href: addressOf(...group.best.members) }, "Read the closest pair →"),
        html("div", {}, html("h3", {}, "Mark the whole group"), reviewControls(group.members)),
        html("div", {}, html("h3", {}, "A file for a panel"), caseCommand(closeTogether(group))))),
};

const pairList = {
  items: () => pairs,
  empty: nothing("No two submissions have anything in common."),
  words: (pair) => `${wordsOf(pair.a)} ${wordsOf(pair.b)} ${pair.reason ?? ""} ${pair.relation} ${pair.flagged ? "flagged" : ""}`,
  changing: verdictWords,
  groupOf: (pair) => pair.group?.number,
  columns: [
    { title: "#", width: "60px", className: "number", key: (p) => p.rank, cell: (p) => soft(p.rank) },
    { title: "Students", width: "25%", key: (pair) => folded(pair.a.name), cell: pairLink },
    { title: "Flag", width: pairs.some((pair) => pair.relation) ? "145px" : "82px", descending: true, key: (p) => p.flagged, cell: standingTag },
    { title: "Group", width: "66px", className: "number", key: (p) => p.group?.number ?? Infinity, cell: (p) => p.group?.number },
    scoreColumn((pair) => pair.score, (pair) => pair.flagged),
    matchedColumn((pair) => pair),
    { title: "Why", cell: reasonOf },
    markColumn,
  ],
};

function closestMatch(student) {
  if (student.status) return [tag("not compared", "warning"), " ", student.status];
  if (!student.closest) return soft(student.term ? "no close match in current work" : "nothing in common with anyone");
  const pair = pairOf(student, student.closest);
  const href = addressOf(...(pair?.members ?? [student, student.closest]));
  return [html("a", { class: "opener", href }, nameOf(student.closest)), " ", pair && standingTag(pair)];
}

const urgency = (student) => (student.status ? 2 : student.closestScore) - (student.term ? 3 : 0);
let studentsByUrgency;
const studentList = {
  items: () => (studentsByUrgency ??= students.toSorted((x, y) => urgency(y) - urgency(x))),
  empty: nothing(""),
  words: (s) => `${wordsOf(s)} ${s.status && `not compared ${s.status}`} ${s.group ? "flagged" : ""}`,
  groupOf: (student) => student.group,
  columns: [
    {
      title: "Student", width: "30%", key: (student) => folded(student.name),
      cell: (s) => [nameOf(s), s.name !== s.id && [" ", html("small", {}, s.id)]],
    },
    students.some((student) => student.handedIn) &&
      { title: "Handed in", width: "140px", key: (s) => s.handedIn, cell: (s) => s.handedIn },
    { title: "Group", width: "72px", className: "number", key: (s) => s.group || Infinity, cell: (s) => s.group || "" },
    scoreColumn((student) => (student.closest ? student.closestScore : -1), (student) => student.group),
    { title: "Closest match", key: (student) => folded(student.closest?.name ?? ""), cell: closestMatch },
  ].filter(Boolean),
};

// A marked student may be gone from a later scan.
const membersOf = (mark) => mark.students.map((id) => studentsById.get(id) ?? { id, name: id, term: "" });
const markList = {
  items: () => everyMark().filter(says).sort((x, y) => compare(x.decision || "~", y.decision || "~")),
  empty: nothing("No marks yet. Open a pair and press c, u or d."),
  words: (mark) => `${membersOf(mark).map(wordsOf).join(" ")} ${mark.decision} ${mark.note} ${mark.by}`,
  groupOf: (mark) => membersOf(mark)[0].group,
  heading: reviewerField,
  columns: [
    {
      title: "Students", width: "24%", key: (mark) => folded(membersOf(mark)[0].name),
      cell: (mark) => {
        const members = membersOf(mark);
        const number = members.find((member) => member.group)?.group;
        const href = members.length === 2 ? addressOf(...members) : number && `#groups/group ${number}`;
        return html("a", { class: "opener", href }, namesOf(members));
      },
    },
    {
      title: "Mark", width: "130px", key: (mark) => mark.decision,
      cell: (mark) => [
        mark.decision && tag(DECISIONS[mark.decision], mark.decision),
        changedSince(mark).length > 0 && [" ", tag("work changed", "warning")],
      ],
    },
    { title: "Note", className: "note", cell: (mark) => mark.note },
    {
      title: "By", width: "130px", key: (mark) => mark.by,
      cell: (mark) => mark.by || (mark.reviewer === reviewer ? "you" : "another reviewer"),
    },
    { title: "A file for a panel", width: "28%", cell: (m) => m.decision === "confirmed" && caseCommand(membersOf(m)) },
  ],
};

const LISTS = new Map(Object.entries({ groups: groupList, pairs: pairList, students: studentList, marks: markList }));
const searchable = new WeakMap();

function found(list) {
  const query = folded($("#search").value.trim());
  if (!query) return list.items();
  const number = /^group (\d+)$/.exec(query)?.[1];
  if (number) return list.items().filter((item) => list.groupOf(item) === Number(number));
  const terms = query.split(/\s+/);
  return list.items().filter((item) => {
    if (!searchable.has(item)) searchable.set(item, folded(list.words(item)));
    const text = `${searchable.get(item)} ${list.changing ? folded(list.changing(item)) : ""}`;
    return terms.every((term) => text.includes(term));
  });
}

let currentTab;

function showCounts() {
  for (const [name, list] of LISTS) {
    $(`.tools a[href="#${name}"] span`).textContent = found(list).length.toLocaleString("en");
  }
}

function showTab(name) {
  currentTab = name;
  for (const link of $$(".tools a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  const list = LISTS.get(name);
  $("#scan").hidden = Boolean(list);
  $("#list").hidden = !list;
  $("#filtered").hidden = !list || !$("#search").value;
  if (list) $("#list").replaceChildren(list.heading?.() ?? "", ...tableOf(list, found(list)));
  showCounts();
}

function showProgress() {
  if (!groups.length) return;
  const waiting = groups.filter((group) => !isGroupSettled(group));
  const next = waiting.find((group) => group.best);
  $("#start").hidden = !next;
  if (next) $("#start").href = addressOf(...next.best.members);
  $("#start").textContent = waiting.length < groups.length ? "Go on reviewing" : "Start reviewing";
  $("#progress").textContent = `${groups.length - waiting.length} of ${groups.length} marked`;
}

function stepRow(step) {
  const openers = $$("#list .row .opener");
  const place = openers.indexOf(document.activeElement);
  openers[place < 0 ? 0 : place + step]?.focus();
}
