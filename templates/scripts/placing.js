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

const absentStudent = (id, work) => ({
  ...UNSAID, id, name: work.name || id, term: work.term, work, status: "not in this scan", isAbsent: true,
  group: 0, versions: [], pairs: [],
});
const authorOf = ({ by, reviewer }) => (by.trim() ? `by ${by.toLowerCase().trim().replace(/\s+/g, " ")}` : `in ${reviewer}`);
const subjectAmong = (members) => subjectOf(members.map((member) => member.absentAs ?? member.id));

function placedMark(mark, absent) {
  const [changed, recounted] = [new Map(), new Set()];
  const found = mark.students.map((id, place) => {
    const work = mark.works[place] ?? UNKNOWN_WORK;
    const absentAs = `\0${work.signs[0] ?? (work.alias || id)}`;
    const student = findStudent(id, work) ?? absent.get(absentAs) ?? { ...absentStudent(id, work), absentAs };
    if (student.isAbsent) absent.set(absentAs, student);
    changed.set(student, !student.versions.length || hasWorkChanged(student, mark.versions[place], work));
    if (student.work.tokens !== work.tokens) recounted.add(student);
    return student;
  });
  const members = [...changed.keys()];
  const apart = new Set(mark.apart.map(([i, j]) => subjectAmong([found[i], found[j]])));
  return { mark, members, changed, recounted, apart, subject: subjectAmong(members), author: authorOf(mark), leavers: new Map() };
}

/** Whether the group has lost members, and something else may now tie these two. */
function hasRegrouped(placed, a, b) {
  if (!placed.leavers.has(a.group)) placed.leavers.set(a.group, placed.members.filter((member) => member.group !== a.group));
  const leavers = placed.leavers.get(a.group);
  if (placed.members.length === 2 || !leavers.length) return false;
  const isRemnant = placed.members.length - leavers.length <= 2 || placed.recounted.has(a);
  return (isRemnant && leavers.some((member) => !placed.changed.get(member))) || placed.apart.has(subjectAmong([a, b]));
}

const lastOfEach = (items, keyOf) => new Map(items.map((item) => [keyOf(item), item]));

/** Each reviewer's latest on the same students, oldest first, with those that were taken back. */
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
    return [{ ...placed, mark: { ...placed.mark, decision: "", settles: false } }];
  });
}

let placings;

function placeMarks() {
  const latest = latestMarks();
  placings = { latest, inForce: latest.filter(({ mark }) => says(mark)), byStudent: new Map() };
  for (const placed of placings.inForce) {
    for (const member of placed.members) {
      if (!placings.byStudent.has(member)) placings.byStudent.set(member, []);
      placings.byStudent.get(member).push(placed);
    }
  }
}

const marksOfStudent = (student) => placings.byStudent.get(student) ?? [];
const marksOnPair = (a, b) => marksOfStudent(a).filter((placed) => placed.changed.has(b));

/** The marks that are on at least two of these students, oldest first. */
function marksAmong(members) {
  if (members.length === 2) return marksOnPair(...members);
  const own = new Set(members);
  return placings.inForce.filter((placed) => placed.members.filter((member) => own.has(member)).length >= 2);
}
