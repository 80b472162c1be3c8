// Where a pair, a case or a student stands. Its tags, the search and the counts all read this.

const STATE_LABELS = { ...DECISIONS, disputed: "≠ Disputed" };

/** From some rulings: how many have each decision, and how many are "unmarked". */
function tallyOf(rulings) {
  const tally = new Map();
  for (const { decision } of rulings) tally.set(decision || "unmarked", (tally.get(decision || "unmarked") ?? 0) + 1);
  return {
    tally,
    cautions: distinctOf(rulings.map(({ caution, decision }) => caution && (decision ? caution : `${caution} since dismissal`))).filter(Boolean),
    isSettled: rulings.some(({ marks }) => marks[0]?.mark.settles),
  };
}

/** A pair that is not flagged waits for no mark. */
const pairState = (pair) => tallyOf([decisionOn(pair.a, pair.b)].filter((ruling) => pair.flagged || ruling.marks.length));

/** Of a pair, a case or a question, as marking.js has them. */
const subjectState = ({ topic, links, parts }) =>
  tallyOf(topic ? [answerTo(topic)] : links.map(([a, b]) => {
    const flagged = pairOf(a, b)?.flagged ? flaggedPartsIn([pairOf(a, b)]) : parts;
    return decisionOn(a, b, parts.filter((part) => flagged.includes(part)));
  }));

/** Two who are each confirmed with a third need no decision of their own. */
function caseState(theCase) {
  if (theCase.isQuestion) return tallyOf([answerTo(theCase)]);
  const rulings = theCase.links.map((pair) => ({ ...decisionInCase(theCase, pair), pair }));
  const confirmed = new Set(rulings.flatMap(({ decision, pair }) => (decision === "confirmed" ? pair.members : [])));
  return tallyOf(rulings.filter(({ decision, pair }) => decision || !pair.members.every((member) => confirmed.has(member))));
}

function memberState(theCase, member) {
  if (theCase.isQuestion) return tallyOf([answerTo(theCase, member)]);
  return tallyOf([combineRulings(linksOfMember(theCase, member).map((pair) => decisionInCase(theCase, pair)))]);
}

function studentState(student) {
  const findings = findingsOn(student);
  const gravest = gravestAmong(findings);
  return tallyOf(findings.filter(({ decision }) => [gravest, "disputed"].includes(decision) || (!decision && gravest !== "confirmed")));
}

/** Of what one mark is on. */
const markState = ({ topic, links, mark }) => subjectState({ topic, links, parts: mark.parts });

const stateWords = ({ tally, cautions }) => [...tally.keys(), ...(cautions.length ? ["recheck"] : [])];
const spaced = (items) => items.filter(Boolean).flatMap((item, place) => (place ? [" ", item] : [item]));

function stateTags({ tally, cautions, isSettled }, onIt) {
  const isMixed = tally.size > 1;
  const tags = [...DATA.gravestFirst, "unmarked"].filter((state) => tally.has(state)).map((state) => {
    if (isMixed) return tag(`${count(tally.get(state), "pair")} ${state}`, state);
    return state in STATE_LABELS && tag(STATE_LABELS[state], state);
  });
  const note = onIt.findLast(({ mark }) => mark.note)?.mark.note;
  return spaced([
    ...tags,
    isSettled && html("small", {}, "settled"),
    ...cautions.map((caution) => tag(caution, "warning")),
    note && html("small", { title: note }, "note"),
  ]);
}

/** An element whose content follows the marks. */
function live(content, name = "span") {
  const element = html(name, { class: "live" });
  element.refresh = () => element.replaceChildren(...content().filter(Boolean));
  element.refresh();
  return element;
}
