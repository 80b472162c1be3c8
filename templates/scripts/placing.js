// Marks as they stand in this scan, as review/mark_placement.py and student_matching.py have it.

const UNKNOWN_WORK = { name: "", term: "", signs: [], alias: "", files: [], tokens: 0 };
let studentsByHandle;

/** A sign decides. Without one on both sides, the id does, and then the alias. */
function findStudent(id, { signs, alias }) {
  studentsByHandle ??= {
    sign: new Map(students.flatMap((student) => student.signs.map((sign) => [sign, student]))),
    alias: new Map(students.filter(({ work }) => work.alias).map((student) => [student.work.alias, student])),
  };
  const signed = signs.map((sign) => studentsByHandle.sign.get(sign)).find(Boolean);
  const named = studentsById.get(id) ?? studentsByHandle.alias.get(alias);
  const found = signed ?? (signs.length && named?.signs.length ? undefined : named);
  return found?.joinedTo ? studentsById.get(found.joinedTo) : found;
}

function hasWorkChanged(student, version, seen) {
  const { files } = student.work;
  if (!seen.files.length || !files.length) return !student.versions.includes(version);
  return !files.every((file) => seen.files.includes(file));
}

const signsOfKind = (work, kind) => work.signs.filter((sign) => sign.startsWith(kind)).map((sign) => sign.slice(kind.length)).join("; ");
const absentStudent = (id, work) => ({
  ...UNSAID, id, name: work.name || id, term: work.term, work, status: "not in this scan", isAbsent: true,
  number: signsOfKind(work, "number:"), email: signsOfKind(work, "email:"), versions: [], pairs: [], cases: [],
});
const plainName = (name) => name.toLowerCase().trim().replace(/\s+/g, " ");
const authorOf = ({ by, reviewer }) => (by.trim() ? `by ${plainName(by)}` : `in ${reviewer}`);
const subjectAmong = (members) => subjectOf(members.map((member) => member.absentAs ?? member.id));

/** The share of two sketches' checksums that both have, up to the lower of their highest. */
function overlapOf(a, b) {
  const highest = Math.min(Math.max(0, ...a), Math.max(0, ...b));
  const either = distinctOf([...a, ...b]).filter((checksum) => checksum <= highest);
  return distinctOf(a).filter((checksum) => b.includes(checksum)).length / Math.max(either.length, 1);
}

/** The question that a mark answers: it has much the same text, and a holder in common. Else a key. */
function topicOf(mark, members) {
  let [topic, most] = [String(mark.sketch), 0];
  for (const theCase of cases.filter((each) => each.shared)) {
    const overlap = overlapOf(mark.sketch, theCase.shared.sketch);
    const fit = overlap * members.filter((member) => member.cases.includes(theCase)).length;
    if (overlap >= DATA.sameTextShare && fit > most) [topic, most] = [theCase, fit];
  }
  return topic;
}

/** The pairs that a mark's reviewer was shown. If an old mark does not say, those flagged now. */
function shownLinks(mark, found) {
  if (mark.links) return mark.links.map(([i, j]) => [found[i], found[j]]);
  const hasRecord = found.length <= DATA.mostWithApart && mark.works.length && mark.works.every((work) => work.files.length);
  if (found.length > 2 && !hasRecord) {
    const among = new Set(found);
    return pairs.filter((pair) => pair.flagged && among.has(pair.a) && among.has(pair.b)).map((pair) => pair.members);
  }
  const apart = new Set(mark.apart.flatMap(([i, j]) => [`${i} ${j}`, `${j} ${i}`]));
  return found.flatMap((a, i) => found.flatMap((b, j) => (i < j && !apart.has(`${i} ${j}`) ? [[a, b]] : [])));
}

function placedMark(mark, absent) {
  const [changed, shrunk] = [new Map(), new Set()];
  const found = mark.students.map((id, place) => {
    const work = mark.works[place] ?? UNKNOWN_WORK;
    const absentAs = `\0${work.signs[0] ?? (work.alias || id)}`;
    const student = findStudent(id, work) ?? absent.get(absentAs) ?? { ...absentStudent(id, work), absentAs };
    if (student.isAbsent) absent.set(absentAs, student);
    changed.set(student, !student.versions.length || hasWorkChanged(student, mark.versions[place], work));
    if (student.work.tokens < DATA.keptShare * work.tokens) shrunk.add(student);
    return student;
  });
  const members = [...changed.keys()];
  return {
    mark, members, changed, shrunk,
    links: shownLinks(mark, found).filter(([a, b]) => a !== b), // two attempts may now be one
    topic: mark.sketch.length > 0 && topicOf(mark, members),
    isNarrow: found.length === (mark.sketch.length ? 1 : 2),
    subject: subjectAmong(members) + scopeOf(mark),
    author: authorOf(mark),
  };
}

const lastOfEach = (items, keyOf) => new Map(items.map((item) => [keyOf(item), item]));

/** Each reviewer's latest on each subject, oldest first, with those that were taken back. */
function latestMarks() {
  const absent = new Map();
  const every = everyMark().map((mark) => placedMark(mark, absent));
  const kept = new Set(lastOfEach(every, (placed) => placed.subject + placed.mark.reviewer).values());
  const ordered = every.filter((placed) => kept.has(placed));
  const byAuthor = lastOfEach(ordered, (placed) => placed.subject + placed.author);
  return ordered.flatMap((placed) => {
    const latest = byAuthor.get(placed.subject + placed.author);
    if (placed === latest) return [placed];
    if (placed.mark.note === latest.mark.note) return [];
    return [{ ...placed, mark: { ...placed.mark, decision: "" } }];
  });
}

let placings;

function valueAt(map, key, empty) {
  if (!map.has(key)) map.set(key, empty);
  return map.get(key);
}

/** Works out `placings` anew: the marks in force, and the ways to look them up. */
function placeMarks() {
  const latest = latestMarks();
  const [bySubject, byStudent, byLink, byTopic] = [new Map(), new Map(), new Map(), new Map()];
  placings = { inForce: latest.filter(({ mark }) => says(mark)), bySubject, byStudent, byLink, byTopic };
  for (const placed of latest) {
    valueAt(bySubject, subjectAmong(placed.members) + scopeOf({ ...placed.mark, settles: false }), []).push(placed);
  }
  for (const placed of placings.inForce) {
    for (const member of placed.members) valueAt(byStudent, member, []).push(placed);
    for (const [a, b] of placed.links.flatMap((link) => [link, link.toReversed()])) {
      valueAt(valueAt(byLink, a, new Map()), b, []).push(placed);
    }
    if (placed.topic) valueAt(byTopic, placed.topic, []).push(placed);
  }
}

const marksOfStudent = (student) => placings.byStudent.get(student) ?? [];
const marksOnLink = (a, b) => placings.byLink.get(a)?.get(b) ?? [];
const marksOnTopic = (topic) => placings.byTopic.get(topic) ?? [];

/** The marks that bear on a subject's question, or on any of its links in its parts; oldest first. */
function marksAbout({ topic, links, parts }) {
  if (topic) return marksOnTopic(topic);
  const isInParts = ({ mark }) => !parts.length || !mark.parts.length || mark.parts.some((part) => parts.includes(part));
  return distinctOf(links.flatMap(([a, b]) => marksOnLink(a, b))).filter(isInParts).sort((x, y) => byAge(x.mark, y.mark));
}
