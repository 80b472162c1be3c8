// Keeps marks: merged from the report, this browser and loaded files, as review/marks.py does.

const DECISIONS = { confirmed: "✓ Confirmed", unsure: "? Unsure", dismissed: "✕ Dismissed" };
const STORED = "detector-marks:";
const SINCE_VERSION_1 = { edited: "", settles: false, works: [], links: null, parts: [], sketch: [], apart: [], drafts: [] };

/** A browser may refuse storage, or be full. The page then works on, and says so. */
const storageIn = (area) => ({
  failed: false,
  attempt(action) {
    try {
      return action(window[area]);
    } catch {
      this.failed = true;
      return undefined;
    }
  },
  get(key) { return this.attempt((kept) => kept.getItem(key)); },
  set(key, value) { this.attempt((kept) => kept.setItem(key, value)); },
  keys() { return this.attempt(Object.keys) ?? []; },
});
const storage = storageIn("localStorage");

const randomId = () => Math.random().toString(36).slice(2, 12);
const browserId = SITE?.reviewer ?? storage.get("detector-reviewer") ?? randomId();
storage.set("detector-reviewer", browserId);

const marks = new Map(); // by reviewer and subject
const inFiles = new Set(); // the stamps of marks that some file is known to hold
const ownKey = `${STORED}${DATA.marks.pseudonyms}:${DATA.marks.sample.join("")}`;

/** What tells apart one reviewer's marks on the same students, as `Mark.scope` has it. */
const scopeOf = ({ parts, sketch, settles, links }) => JSON.stringify([parts, sketch, settles && links !== null]);
const keyOfMark = (mark) => `${mark.reviewer} ${subjectOf(mark.students)} ${scopeOf(mark)}`;
const stampOf = (mark) => `${mark.reviewer} ${mark.time}${mark.edited} ${subjectOf(mark.students)}`;
const says = (mark) => Boolean(mark.decision || mark.note);
const unsavedMarks = () => [...marks.values()].filter((mark) => !inFiles.has(stampOf(mark)));
const ageOf = (mark) => [mark.time, mark.edited, mark.reviewer, mark.decision, mark.note, ...mark.students, ...mark.parts].join("\0");
const byAge = (x, y) => compare(ageOf(x), ageOf(y));
const everyMark = () => [...marks.values()].sort(byAge);
const marksFile = () => ({ ...DATA.marks, marks: everyMark() });

const areTexts = (values) => Array.isArray(values) && values.every((value) => typeof value === "string");
const isMarkedWork = (work) =>
  areTexts([work?.name, work?.term, work?.alias]) && [work.signs, work.files].every(areTexts) && Number.isInteger(work.tokens);

function isMark({ students, versions, decision, note, reviewer, by, time, edited, settles, works, links, parts, sketch, apart, drafts }) {
  const isPlace = (place) => Number.isInteger(place) && place in students;
  return (
    [students, versions, parts, drafts, [decision, note, reviewer, by, time, edited]].every(areTexts) &&
    typeof settles === "boolean" && Array.isArray(sketch) && sketch.every(Number.isInteger) &&
    students.length >= (sketch.length ? 1 : 2) && students.length === versions.length &&
    (!decision || Object.hasOwn(DECISIONS, decision)) &&
    [works, links ?? [], apart].every(Array.isArray) &&
    [0, students.length].includes(works.length) && works.every(isMarkedWork) &&
    [...(links ?? []), ...apart].every((places) => Array.isArray(places) && places.length === 2 && places.every(isPlace))
  );
}

function isSampleOf(sample, hashesOf) {
  const highest = sample.toSorted().at(-1);
  const hashes = new Set(students.flatMap((s) => (s.term ? [] : hashesOf(s))).filter((hash) => hash <= highest));
  const shared = new Set(sample.filter((hash) => hashes.has(hash))).size;
  return shared > 0 && DATA.keptOneIn * shared >= Math.min(sample.length, hashes.size);
}

const belongs = (file) =>
  isSampleOf(file.sample, (student) => student.versions) ||
  (file.selection !== DATA.marks.selection && isSampleOf(file.file_sample, (student) => student.work.files));

/** The file in `text`, or else why it cannot be used here. */
function parseMarks(text) {
  const notMarks = { problem: "is not a marks file saved from a report" };
  let file;
  try {
    file = { selection: "", file_sample: [], ...JSON.parse(text) };
  } catch {
    return notMarks;
  }
  if (file.format !== DATA.marks.format) return notMarks;
  if (file.format_version > DATA.marks.format_version) return { problem: "is from a newer detector" };
  if (![file.sample, file.file_sample].every(areTexts) || !Array.isArray(file.marks)) return notMarks;
  file.marks = file.marks.map((mark) => ({ ...SINCE_VERSION_1, ...mark }));
  if (!file.marks.every(isMark)) return notMarks;
  if (!belongs(file)) return { problem: "holds marks for another assignment" };
  if (file.pseudonyms !== DATA.marks.pseudonyms) {
    return { problem: "is from a report that names the students differently (see --anonymize)" };
  }
  return { file };
}

/** A browser's later mark on the same subject replaces its earlier one, and no one else's. */
function mergeMarks(more, isInFile) {
  for (const mark of more) {
    const known = marks.get(keyOfMark(mark));
    if (!known || byAge(known, mark) < 0) marks.set(keyOfMark(mark), mark);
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

function storeMarks() {
  readStoredMarks(); // another tab may have added some
  if (marks.size) storage.set(ownKey, JSON.stringify({ ...marksFile(), unsaved: unsavedMarks().map(stampOf) }));
  dispatchEvent(new Event("marks"));
}
