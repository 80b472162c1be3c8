// The class, from the rows of report/html/script_data.py.

const UNSAID = { name: "", term: "", handedIn: "", status: "", lost: [], number: "", email: "", signs: [], spellings: [], news: "" };

const students = DATA.students.map(([id, closest, closestScore, alias, versions, files, tokens, seldom], place) => {
  const { name, term, signs } = { ...UNSAID, ...seldom };
  return {
    ...UNSAID, ...seldom,
    id, name: name || id, closest, closestScore, versions,
    work: { name, term, signs, alias, files, tokens }, // as a mark records it
    file: `works/${place + 1}.js`,
    pairs: [],
    cases: [], // questions too
  };
});
const studentsById = new Map(students.map((student) => [student.id, student]));

for (const student of students) student.closest = students[student.closest];

const pairs = DATA.pairs.map(([i, j, score, strength, relation, parts, isNew, drafts, page, ...seen], place) => {
  const [a, b, [matchedA, matchedB, reason]] = [students[i], students[j], seen];
  const pair = {
    a, b, score, strength, relation, isNew, drafts, page, matchedA, matchedB, reason,
    flagged: Boolean(strength),
    parts: parts.map(([place, score, flagged]) => ({ name: DATA.parts[place], score, flagged })),
    members: [a, b],
    cases: [], // those of which it is a link
    rank: place + 1,
  };
  for (const student of [a, b]) student.pairs.push(pair);
  return pair;
});

const isStrong = (pair) => pair.strength === "strong";
const flaggedPairsOf = (student) => student.pairs.filter((pair) => pair.flagged);
const flaggedPartsIn = (among) => distinctOf(among.flatMap((pair) => pair.parts.filter((part) => part.flagged).map((part) => part.name)));
const idsOf = (members) => members.map((member) => member.id);
const subjectOf = (ids) => JSON.stringify(ids.toSorted());
const otherSide = (pair, student) => (pair.a === student ? pair.b : pair.a);
const pairOf = (a, b) => a?.pairs.find((pair) => otherSide(pair, a) === b);

const cases = DATA.cases.map((data, place) => {
  const members = data.members.map((member) => students[member]);
  const links = data.links.map(([i, j]) => pairOf(students[i], students[j]));
  const best = links.find((pair) => pair.page) ?? links[0];
  const theCase = { ...data, members, links, best, number: place + 1, isQuestion: data.kind === "question" };
  for (const holder of [...members, ...links]) holder.cases.push(theCase);
  return theCase;
});

const flaggedCasesOf = (student) => student.cases.filter((theCase) => !theCase.isQuestion);
const linksOfMember = (theCase, member) => member.pairs.filter((pair) => pair.cases.includes(theCase));
const partsOfLink = (theCase, pair) => theCase.parts.filter((name) => pair.parts.some((part) => part.flagged && part.name === name));

const addressOfCase = (theCase) => `#case/${theCase.number}`;
const linkToCase = (theCase, ...children) => html("a", { href: addressOfCase(theCase) }, children);
// By ids, not by rank, so that a link still holds after a rerun.
const addressOf = (a, b) => `#pair/${encodeURIComponent(a.id)}/${encodeURIComponent(b.id)}`;
const searchAddress = (tab, query) => `#${tab}/${encodeURIComponent(query)}`;

// `detector serve` defines this before the report's script runs: web/ has what it offers.
const SITE = window.DETECTOR_SITE;
const isCompared = (student) => !student.status;
const isMissing = (student) => !isCompared(student) && !student.isJoined;
const canOpen = (a, b) => Boolean(SITE ? isCompared(a) && isCompared(b) && !(a.term && b.term) : pairOf(a, b)?.page);
/** What has no page is not drawn as a link. */
const linkTo = (a, b, ...children) =>
  canOpen(a, b) ? html("a", { href: addressOf(...(pairOf(a, b)?.members ?? [a, b])) }, children) : html("span", {}, children);

const pastTag = (student) => student.term && tag(student.isOutside ? "outside work" : `past: ${student.term}`, "past");
const nameOf = (student) => [html("bdi", { title: student.id }, student.name), student.term && [" ", pastTag(student)]].flat();

function namesOf(members, most = 4) {
  if (members.length === 2) return [...nameOf(members[0]), soft(" and "), ...nameOf(members[1])];
  const shown = members.length > most ? members.slice(0, most - 1) : members;
  const names = shown.flatMap((member, place) => [place > 0 && ", ", ...nameOf(member)]);
  const rest = members.length - shown.length;
  return [...names, rest > 0 && soft(` and ${rest.toLocaleString("en")} more`)];
}

const strengthTag = ({ strength }) => tag(`${strength} flag`, `flagged ${strength}`);

function standingTag(pair) {
  if (pair.relation === "partners") return tag("permitted partners");
  if (pair.relation === "own past work") return tag("own past work", "past");
  return pair.flagged ? strengthTag(pair) : null;
}
