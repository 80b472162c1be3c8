// What this reviewer does to marks: decide, settle, take a member out, write a note, take back, sign.
// A subject is what one mark is on: {members, links, parts, sketch}, and `topic` for a question.

/** Two students. Within a case, the mark keeps to its parts if other cases have the pair too. */
function pairSubject(members, theCase) {
  const pair = pairOf(...members);
  const parts = theCase && pair.cases.length > 1 ? partsOfLink(theCase, pair) : [];
  return { noun: "pair", members, links: [members], parts, sketch: [] };
}

/** A question, for all its holders or for some. */
const questionSubject = (topic, members = topic.members) =>
  ({ noun: "question", members, links: [], parts: [], sketch: topic.shared.sketch, topic });

/** A case, which stands for the links that it shows and for no other pair of its members. */
function caseSubject(theCase) {
  if (theCase.isQuestion) return questionSubject(theCase);
  const links = theCase.links.map((pair) => pair.members);
  if (theCase.members.length === 2 && links.length) return pairSubject(links[0], theCase);
  return { noun: "case", members: theCase.members, links, parts: theCase.parts, sketch: [] };
}

let typedName; // for a browser that keeps nothing

const nameOnFirstMarks = () => everyMark().findLast((mark) => mark.reviewer === browserId)?.by ?? "";
const signature = () => typedName ?? storage.get("detector-name") ?? nameOnFirstMarks();

/** The browser's id is for the first who signs in it. Anyone who signs after them gets their own. */
function reviewerId() {
  const [first, now] = [storage.get("detector-first-name") || nameOnFirstMarks(), signature()].map(plainName);
  return !first || first === now ? browserId : `${browserId}/${now}`;
}

const ownAuthor = () => authorOf({ by: signature(), reviewer: reviewerId() });
const isOwnMark = ({ mark, author }) => mark.reviewer === reviewerId() || author === ownAuthor();

/** This reviewer's mark on just that subject, or their settlement of it. */
function ownMarkOn({ members, parts, sketch, topic }, settles = false) {
  const isOwn = (placed) => placed.mark.settles === settles && isOwnMark(placed);
  if (!topic) return placings.bySubject.get(subjectAmong(members) + scopeOf({ parts, sketch, settles: false }))?.findLast(isOwn);
  // A question is the same one though its text and its holders have shifted.
  const isOnThese = (placed) => (members.length === 1 ? placed.isNarrow && placed.changed.has(members[0]) : !placed.isNarrow);
  return marksOnTopic(topic).filter(isOnThese).findLast(isOwn);
}

/** Now, but after the given times, since another computer's clock may be ahead. */
const timeAfter = (...times) => new Date(Math.max(Date.now(), ...times.map((time) => Date.parse(time) + 1 || 0))).toISOString();
const editedMark = (mark, change) => ({ ...mark, ...change, edited: timeAfter(mark.edited) });
const withdrawn = (mark) => editedMark(mark, { decision: "", time: timeAfter(mark.time) });

function recordMarks(changed) {
  // The name may have been given in another assignment's report, after marks were made in this one.
  const [by, reviewer] = [signature(), reviewerId()];
  mergeMarks(changed, () => false);
  const outdated = everyMark().filter((mark) => mark.reviewer === reviewer && mark.by !== by);
  mergeMarks(outdated.map((mark) => editedMark(mark, { by })), () => false);
  storeMarks();
  sendToSite();
}

function blankMark({ members, links, parts, sketch }) {
  const places = new Map(members.map((member, place) => [member, place]));
  return {
    students: idsOf(members),
    versions: members.map((member) => member.versions[0] ?? ""),
    decision: "", note: "", reviewer: reviewerId(), by: signature(), time: "", edited: "", settles: false,
    works: members.map((member) => member.work),
    links: links.map((link) => link.map((member) => places.get(member))),
    parts, sketch, apart: [],
    drafts: links.map((link) => pairOf(...link)?.drafts).filter(Boolean),
  };
}

/** The marks that record a decision: the new one, and the end of any that it does not replace. */
function decidedMarks(subject, decision, settles = false) {
  const before = ownMarkOn(subject, settles)?.mark;
  const mark = {
    ...blankMark(subject),
    decision, settles,
    note: before?.note ?? "",
    reviewer: before?.reviewer ?? reviewerId(),
    time: timeAfter(before?.time, ...marksAbout(subject).map(({ mark }) => mark.time)),
  };
  return before && keyOfMark(before) !== keyOfMark(mark) ? [{ ...withdrawn(before), note: "" }, mark] : [mark];
}

/** An empty decision takes this reviewer's back. Pressing the same one again only renews it. */
function decide(subject, decision, settles = false) {
  const before = ownMarkOn(subject, settles)?.mark;
  if (decision) recordMarks(decidedMarks(subject, decision, settles));
  else if (before?.decision) recordMarks([withdrawn(before)]);
}

/** What ties one member to a case: each of their links, or their holding a question's text. */
function tiesOf(theCase, member) {
  if (theCase.isQuestion) return [questionSubject(theCase, [member])];
  return linksOfMember(theCase, member).map((pair) => pairSubject(pair.members, theCase));
}

/** Taking a member out dismisses their ties, which outweighs this reviewer's mark on the case. */
const takeOut = (theCase, member) => recordMarks(tiesOf(theCase, member).flatMap((tie) => decidedMarks(tie, "dismissed")));
const isTakenOut = (theCase, member) => tiesOf(theCase, member).every((tie) => ownMarkOn(tie)?.mark.decision === "dismissed");

/** A link with someone else who is out stays dismissed, unless the member has no other. */
function putBack(theCase, member) {
  const ties = tiesOf(theCase, member);
  const withThoseIn = ties.filter((tie) => !tie.members.some((other) => other !== member && isTakenOut(theCase, other)));
  recordMarks((withThoseIn.length ? withThoseIn : ties).map((tie) => withdrawn(ownMarkOn(tie).mark)));
}

/** A note keeps the decision's date and versions: it does not say that new work was looked at. */
const writeNote = (subject, note) => recordMarks([editedMark(ownMarkOn(subject)?.mark ?? blankMark(subject), { note })]);

/** First the decision, and then the note. */
const takeBack = ({ mark }) => recordMarks([mark.decision ? withdrawn(mark) : editedMark(mark, { note: "" })]);

function signMarks(name) {
  if (!storage.get("detector-first-name")) storage.set("detector-first-name", signature() || name.trim());
  typedName = name.trim();
  storage.set("detector-name", typedName);
  recordMarks([]);
}
