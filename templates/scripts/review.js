// The controls for marking a pair, a case or a question.

const MOST_CHANGED_NAMED = 5;
const ANSWERS = { confirmed: "✓ Confirmed: copied", unsure: "? Unsure", dismissed: "✕ Dismissed: given" };

/** A double click counts once: by its second half, another button may have moved under it. */
const once = (action) => (event) => event.detail <= 1 && action();
const takeBackButton = (placed) =>
  html("button", { class: "take-back", onclick: once(() => takeBack(placed)) }, placed.mark.decision ? "Take back" : "Delete note");
const markedBy = (placed) => (isOwnMark(placed) ? "You" : placed.mark.by || "Another reviewer");

/** What a mark is on, in words. */
function subjectWords({ mark, members, isNarrow, topic }) {
  const whole = topic ? "the question" : `a case of ${members.length}`;
  return [isNarrow ? namesOf(members) : whole, mark.parts.length > 0 && ` in ${mark.parts.join(", ")}`].flat();
}

function remark(placed, subject) {
  const { mark } = placed;
  const isExact = subjectAmong(placed.members) === subjectAmong(subject.members) && String(mark.parts) === String(subject.parts);
  const isInControls = placed === ownMarkOn(subject);
  const changed = mark.decision && !placed.topic ? placed.members.filter((member) => placed.changed.get(member)) : [];
  const isForOther = mark.decision && subject.noun === "pair" && cautionOn(placed, ...subject.members) === "case changed";
  const isForDraft = isForOther && hasUnseenDrafts(placed, ...subject.members);
  if (isInControls && !changed.length && !isForDraft) return null;
  const said = [mark.settles && mark.decision ? `settled as ${mark.decision}` : mark.decision, !isInControls && mark.note];
  return html("p", { class: `notice note${changed.length || isForOther ? " warning" : ""}` },
    html("b", {}, markedBy(placed), !isExact && [", on ", subjectWords(placed)], ": "),
    said.filter(Boolean).join(". "),
    isOwnMark(placed) && !isInControls && [" ", takeBackButton(placed)],
    changed.length > 0 && ["\nThe work of ", namesOf(changed, MOST_CHANGED_NAMED), " has changed since this mark."],
    isForDraft && "\nThese two are now flagged for other versions or files than when this mark was made.",
    isForOther && !isForDraft && "\nFar less of both works counts now, so these two may be flagged for something else.");
}

function settling(subject) {
  const state = subjectState(subject);
  const isDisputed = state.tally.has("disputed");
  if (!isDisputed && !state.isSettled) return [];
  const buttons = Object.keys(DECISIONS).map((decision) =>
    html("button", { onclick: once(() => decide(subject, decision, true)) }, decision));
  return [html("p", { class: "settling" }, isDisputed && [tag(STATE_LABELS.disputed, "disputed"), " "],
    `Settle this ${subject.noun}${isDisputed ? "" : " anew"} as `, html("span", { class: "choices" }, spaced(buttons)))];
}

/** Makes c, u, d and x mark whatever `subjectNow` returns. */
function bindMarkKeys(subjectNow) {
  for (const decision in DECISIONS) shown.keys[decision[0]] = () => decide(subjectNow(), decision);
  shown.keys.x = () => decide(subjectNow(), "");
}

function reviewControls(subject) {
  const what = subject.noun === "pair" && subject.parts.length ? `pair in ${subject.parts.join(", ")}` : subject.noun;
  const buttons = Object.entries(subject.topic ? ANSWERS : DECISIONS).map(([decision, label]) =>
    html("button", { value: decision, title: `Key: ${decision[0]}`, onclick: once(() => decide(subject, decision)) }, label));
  const clear = html("button", { class: "clear", title: "Take your mark back (x)", "aria-label": "Take your mark back" }, "↶");
  clear.onclick = once(() => decide(subject, ""));
  const note = html("textarea", {
    rows: 1,
    dir: "auto",
    placeholder: `Note on this ${what}`,
    "aria-label": `Note on this ${what}`,
    oninput: () => writeNote(subject, note.value),
  });
  const remarks = html("div", { class: "remarks" });
  const dispute = html("div", { class: "dispute" });
  const decisions = html("div", { class: "decisions", role: "group", "aria-label": `Mark this ${what}` }, buttons, clear);
  const controls = html("div", { class: "review live" }, remarks, dispute, decisions, note);
  controls.refresh = () => {
    const own = ownMarkOn(subject)?.mark;
    for (const button of buttons) button.ariaPressed = own?.decision === button.value;
    clear.disabled = !own?.decision;
    if (note.value !== (own?.note ?? "")) note.value = own?.note ?? "";
    remarks.replaceChildren(...marksAbout(subject).toReversed().map((placed) => remark(placed, subject)).filter(Boolean));
    dispute.replaceChildren(...settling(subject));
  };
  controls.refresh();
  return controls;
}
