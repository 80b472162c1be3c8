// Keeps marks: merged from the report, this browser and loaded files. docs/marks.md has the format.

const DECISIONS = { confirmed: "✓ Confirmed", unsure: "? Unsure", dismissed: "✕ Dismissed" };
const STORED = "detector-marks:";

/** A browser may refuse storage, or be full. The page then works on, and says so. */
const storage = {
  failed: false,
  attempt(action) {
    try {
      return action(localStorage);
    } catch {
      this.failed = true;
      return undefined;
    }
  },
  get: (key) => storage.attempt((local) => local.getItem(key)),
  set: (key, value) => storage.attempt((local) => local.setItem(key, value)),
  keys: () => storage.attempt(Object.keys) ?? [],
};

const reviewer = storage.get("detector-reviewer") ?? Math.random().toString(36).slice(2, 12);
storage.set("detector-reviewer", reviewer);

const marks = new Map(); // by students, then by reviewer
const inFiles = new Set(); // the stamps of marks that some file is known to hold
const currentVersions = new Set(students.filter((s) => !s.term && s.version).map((s) => s.version));
const ownKey = `${STORED}${DATA.marks.pseudonyms}:${DATA.marks.sample.join("")}`;

const subjectOf = (ids) => JSON.stringify(ids.toSorted());
const idsOf = (members) => members.map((member) => member.id);
const stampOf = (mark) => `${mark.reviewer} ${mark.time} ${subjectOf(mark.students)}`;
const everyMark = () => [...marks.values()].flatMap((each) => [...each.values()]);
const says = (mark) => Boolean(mark.decision || mark.note);
const unsavedMarks = () => everyMark().filter((mark) => !inFiles.has(stampOf(mark)));

function isMark(mark) {
  const areTexts = (values) => Array.isArray(values) && values.every((v) => typeof v === "string");
  return (
    areTexts(mark?.students) && areTexts(mark.versions) &&
    mark.students.length >= 2 && mark.students.length === mark.versions.length &&
    areTexts([mark.decision, mark.note, mark.reviewer, mark.by, mark.time]) &&
    (!mark.decision || Object.hasOwn(DECISIONS, mark.decision))
  );
}

/** The file in `text`, or else why it cannot be used here. */
function parseMarks(text) {
  const notMarks = { problem: "is not a marks file saved from a report" };
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return notMarks;
  }
  if (file?.format !== DATA.marks.format) return notMarks;
  if (file.format_version > DATA.marks.format_version) return { problem: "is from a newer detector" };
  if (![file.sample, file.marks].every(Array.isArray) || !file.marks.every(isMark)) return notMarks;
  const shared = file.sample.filter((version) => currentVersions.has(version)).length;
  if (!shared || 4 * shared < Math.min(file.sample.length, currentVersions.size)) {
    return { problem: "holds marks for another assignment" };
  }
  if (file.pseudonyms !== DATA.marks.pseudonyms) {
    return { problem: "is from a report that names the students differently (see --anonymize)" };
  }
  return { file };
}

/** A reviewer's later mark replaces their earlier one, and never anyone else's. */
function mergeMarks(more, isInFile) {
  for (const mark of more) {
    const subject = subjectOf(mark.students);
    if (!marks.has(subject)) marks.set(subject, new Map());
    const known = marks.get(subject).get(mark.reviewer);
    if (!known || known.time < mark.time) marks.get(subject).set(mark.reviewer, mark);
    if (isInFile(mark)) inFiles.add(stampOf(mark));
  }
}

function readStoredMarks() {
  for (const key of storage.keys().filter((key) => key.startsWith(STORED))) {
    const { file } = parseMarks(storage.get(key));
    const unsaved = new Set(file?.unsaved);
    if (file) mergeMarks(file.marks, (mark) => !unsaved.has(stampOf(mark)));
  }
}

const marksFile = () => ({ ...DATA.marks, marks: everyMark() });

function storeMarks() {
  readStoredMarks(); // another tab may have added some
  storage.set(ownKey, JSON.stringify({ ...marksFile(), unsaved: unsavedMarks().map(stampOf) }));
  dispatchEvent(new Event("marks"));
}

const ownMark = (members) => marks.get(subjectOf(idsOf(members)))?.get(reviewer);

function setMark(members, change) {
  const before = ownMark(members);
  const mark = {
    students: idsOf(members),
    // A note alone does not say that the new code was looked at.
    versions: members.map(({ id, version }) =>
      before?.decision && !("decision" in change) ? before.versions[before.students.indexOf(id)] : version,
    ),
    decision: before?.decision ?? "",
    note: before?.note ?? "",
    reviewer,
    by: storage.get("detector-name") ?? "",
    time: new Date(Math.max(Date.now(), Date.parse(before?.time) + 1 || 0)).toISOString(),
    ...change,
  };
  mergeMarks([mark], () => false);
  storeMarks();
}

const changedSince = (mark) =>
  mark.students.filter((id, place) => studentsById.get(id)?.version !== mark.versions[place]);

/** The marks on exactly these students, latest first. */
function marksOn(members) {
  if (!marks.size) return [];
  const each = marks.get(subjectOf(idsOf(members))) ?? new Map();
  return [...each.values()].filter(says).sort((x, y) => compare(y.time, x.time));
}

/** Marks on a group that overlaps these students: a pair's group, or a group as it once was. */
function marksAround(members) {
  const ids = new Set(marks.size ? idsOf(members) : []);
  const subject = subjectOf([...ids]);
  return groupMarks.filter(
    ({ mark, key }) => key !== subject && mark.students.filter((id) => ids.has(id)).length >= 2,
  ).map(({ mark }) => mark);
}

let groupMarks = [];
addEventListener("marks", () => {
  groupMarks = everyMark()
    .filter((mark) => says(mark) && mark.students.length > 2)
    .sort((x, y) => compare(y.time, x.time))
    .map((mark) => ({ mark, key: subjectOf(mark.students) }));
});

/** Where a pair or a group stands, and the caveat that goes with it. */
function verdictOn(members) {
  const own = marksOn(members).filter((mark) => mark.decision);
  const decided = own.length ? own : marksAround(members).filter((mark) => mark.decision);
  if (!decided.length) return {};
  const [latest] = decided;
  const ids = new Set(idsOf(members));
  const isStale = (mark) => changedSince(mark).some((id) => ids.has(id));
  let caveat = "";
  if (isStale(latest)) caveat = "work changed";
  else if (!own.length && members.length > 2) caveat = "members changed";
  else if (decided.some((mark) => mark.decision !== latest.decision && !isStale(mark))) caveat = "reviewers differ";
  return { decision: latest.decision, caveat, fromGroup: !own.length && members.length === 2 };
}
