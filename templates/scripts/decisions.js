// One decision for each link, case and student, as review/rulings.py and decisions.py have it.
// A ruling is {decision, caution, marks, parts}: `marks` are those that it rests on.

const OPEN_FIRST = ["confirmed", "disputed", "unsure", "", "dismissed"];

/** What some marks on one thing, oldest first, come to. `cautionOf` says why one is outdated. */
function weighMarks(onIt, cautionOf = () => "") {
  const marks = onIt.filter(({ mark }) => mark.decision);
  const standing = marks.filter((placed) => !(cautionOf(placed) && placed.mark.decision === "dismissed"));
  if (!standing.length) return { decision: "", caution: marks.length ? cautionOf(marks.at(-1)) : "", marks, parts: [] };
  const settlements = standing.filter(({ mark }) => mark.settles);
  // A reviewer's voice is a mark that is up to date, then one on this alone, then the latest.
  const weightOf = (placed) => (cautionOf(placed) ? 0 : 2) + placed.isNarrow;
  const byWeight = (settlements.length ? settlements : standing).toSorted((x, y) => weightOf(x) - weightOf(y));
  const voices = [...lastOfEach(byWeight, (placed) => placed.author).values()];
  const decisions = distinctOf(voices.map(({ mark }) => mark.decision));
  const caution = voices.every(cautionOf) ? cautionOf(voices.at(-1)) : "";
  return { decision: decisions.length === 1 ? decisions[0] : "disputed", caution, marks: voices, parts: [] };
}

/** The gravest of the rulings on a thing's pieces. It is dismissed only if all are. */
function combineRulings(rulings) {
  const decision = OPEN_FIRST.find((kind) => rulings.some((each) => each.decision === kind)) ?? "";
  const agreeing = rulings.filter((each) => each.decision === decision);
  return {
    decision,
    caution: agreeing.find((each) => each.caution)?.caution ?? "",
    marks: agreeing.flatMap((each) => each.marks),
    parts: distinctOf(agreeing.flatMap((each) => each.parts)),
  };
}

/** Whether two students are flagged for drafts that a mark's reviewer was not shown. */
function hasUnseenDrafts(placed, a, b) {
  const drafts = pairOf(a, b)?.drafts;
  return Boolean(drafts) && !placed.mark.drafts.includes(drafts);
}

/** Why a mark on two students may no longer hold, or else "". */
function cautionOn(placed, a, b) {
  if (placed.changed.get(a) || placed.changed.get(b)) return "work changed";
  const isOther = !placed.isNarrow && placed.shrunk.has(a) && placed.shrunk.has(b) && pairOf(a, b)?.flagged;
  return isOther || hasUnseenDrafts(placed, a, b) ? "case changed" : "";
}

/** The parts in which a pair is a link of some case, or else those in which it is flagged. */
function shownPartsOf(pair) {
  const inCases = pair?.cases.flatMap((theCase) => partsOfLink(theCase, pair)) ?? [];
  return inCases.length || !pair ? inCases : flaggedPartsIn([pair]);
}

/** Two students' ruling: in the parts `only`, or else wherever they are shown or marked. */
function decisionOn(a, b, only = []) {
  const onLink = marksOnLink(a, b);
  const parts = only.length ? only : distinctOf([...shownPartsOf(pairOf(a, b)), ...onLink.flatMap(({ mark }) => mark.parts)]);
  return combineRulings((parts.length ? parts : [""]).map((part) => {
    const about = onLink.filter(({ mark }) => !mark.parts.length || mark.parts.includes(part));
    return { ...weighMarks(about, (placed) => cautionOn(placed, a, b)), parts: part ? [part] : [] };
  }));
}

/** The answer to a question: for one holder, or else for the question as a whole. */
function answerTo(topic, holder) {
  const isLone = topic.members?.length === 1;
  return weighMarks(marksOnTopic(topic).filter((placed) => isLone || !placed.isNarrow || placed.changed.has(holder)));
}

const decisionInCase = (theCase, pair) => decisionOn(pair.a, pair.b, partsOfLink(theCase, pair));
const decisionOnCase = (theCase) =>
  theCase.isQuestion ? answerTo(theCase) : combineRulings(theCase.links.map((pair) => decisionInCase(theCase, pair)));

const labelOf = ({ id, name }) => (name === id ? id : `${name} (${id})`);

/** The answers that say a student's shared text was copied, or are in dispute. */
function answersFor(student) {
  return [...placings.byTopic].flatMap(([topic, onIt]) => {
    const isHolder = student.cases.includes(topic);
    const isNamed = onIt.some((placed) => placed.changed.has(student));
    const ruling = (isHolder || isNamed) && answerTo(topic, student);
    if (!["confirmed", "disputed"].includes(ruling.decision)) return [];
    const other = `the holders of ${topic.number ? `question ${topic.number}` : "a former question"}`;
    const remark = !isHolder ? `no longer among ${other}` : !isNamed && `joined ${other} after it was answered`;
    return [{ ...ruling, parts: topic.parts ?? [], other, remark }];
  });
}

/** The rulings on a student's links, in order of the other's id, and on their questions. */
function findingsOn(student) {
  const linked = student.pairs.filter((pair) => pair.cases.length).map((pair) => otherSide(pair, student));
  const others = distinctOf([...linked, ...(placings.byLink.get(student)?.keys() ?? [])]).sort((x, y) => compare(x.id, y.id));
  return [...others.map((other) => ({ ...decisionOn(student, other), other: labelOf(other) })), ...answersFor(student)];
}

const gravestAmong = (findings) => DATA.gravestFirst.find((kind) => findings.some((each) => each.decision === kind)) ?? "";

/** What a reader of a student's row should know, such as pairs that are still open. */
function cautionsFor(student, findings, gravest) {
  const cautionFrom = ({ other, decision, caution, remark }) => {
    if (decision !== gravest) return decision !== "dismissed" && `${decision || "not yet decided"} with ${other}`;
    return caution ? `${caution} since it was ${decision ? "marked" : "dismissed"}` : remark;
  };
  return distinctOf([
    student.isAbsent && "not in this scan",
    ...findings.slice(0, DATA.mostNamed).map(cautionFrom),
    findings.length > DATA.mostNamed && "only some of the others are named",
  ].filter(Boolean));
}

function decisionRow(student) {
  const findings = findingsOn(student);
  const decision = gravestAmong(findings);
  const named = findings.filter((each) => each.decision === decision);
  const ruling = combineRulings(named);
  const signed = ({ mark }) => mark.by || "unsigned";
  const noted = marksOfStudent(student).filter(({ mark }) => mark.note);
  return [
    student.id, student.work.name, decision, student.number, student.email,
    named.slice(0, DATA.mostNamed).map(({ other }) => other).join("; "),
    ruling.parts.join(";"),
    distinctOf(ruling.marks.map(signed)).join("; "),
    distinctOf(noted.map((placed) => `${signed(placed)}: ${placed.mark.note}`)).join("\n"),
    cautionsFor(student, findings, decision).join("; "),
  ];
}

function csvCell(text) {
  const inert = DATA.formulaStarts.includes(text[0]) ? `'${text}` : text;
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function decisionsCsv() {
  const hasRow = (student) => marksOfStudent(student).some((placed) => !placed.topic) || answersFor(student).length > 0;
  const marked = distinctOf([...students, ...placings.byStudent.keys()]).filter((student) => !student.term && hasRow(student));
  const lines = [DATA.decisionsHeader, ...marked.map((student) => decisionRow(student).map(csvCell).join(","))];
  return `\ufeff${lines.join("\r\n")}\r\n`;
}
