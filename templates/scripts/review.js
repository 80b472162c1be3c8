// The controls for marking, saving and loading, and the command for a case file.

const isSettled = ({ members }) => {
  const { decision, caveat } = verdictOn(members);
  return Boolean(decision) && !caveat;
};

/** A group is done when it is marked as a whole, or each member is in a marked pair. */
function isGroupSettled(group) {
  if (!marks.size || verdictOn(group.members).decision) return isSettled(group);
  return new Set(group.pairs.filter(isSettled).flatMap((pair) => pair.members)).size === group.members.length;
}

function verdictWords({ members }) {
  const { decision = "unmarked", caveat = "" } = verdictOn(members);
  return [decision, caveat, ...marksOn(members).map((mark) => mark.note)].join(" ");
}

function verdictTags(subject) {
  const { decision, caveat, fromGroup } = verdictOn(subject.members);
  const note = marksOn(subject.members).find((mark) => mark.note)?.note;
  const marked = decision || !marks.size ? 0 : subject.pairs?.filter(isSettled).length;
  return [
    decision && tag(DECISIONS[decision] + (fromGroup ? " as a group" : ""), decision),
    caveat && [" ", tag(caveat, "warning")],
    marked > 0 && html("small", {}, `${count(marked, "pair")} marked`),
    note && [" ", html("small", { title: note }, "note")],
  ].flat();
}

function remark(mark, members) {
  const isOwn = mark.reviewer === reviewer;
  const isExact = subjectOf(mark.students) === subjectOf(idsOf(members));
  const changed = changedSince(mark).map((id) => studentsById.get(id)?.name ?? id);
  if (isOwn && isExact && !changed.length) return null;
  const who = isOwn ? "You" : mark.by || "Another reviewer";
  const on = isExact ? "" : `, on a group of ${mark.students.length}`;
  return html(
    "p",
    { class: `notice note${changed.length ? " warning" : ""}` },
    html("b", {}, `${who}${on}: `),
    [mark.decision, !(isOwn && isExact) && mark.note].filter(Boolean).join(". "),
    changed.length > 0 && `\nThe work of ${changed.slice(0, 5).join(", ")} has changed since this mark.`,
  );
}

/** Pressing the current decision takes it back, unless it has to be renewed for changed code. */
function decide(members, decision) {
  const before = ownMark(members);
  const stands = before?.decision === decision && !changedSince(before).length;
  setMark(members, { decision: stands ? "" : decision });
}

function reviewControls(members) {
  const what = members.length > 2 ? "group" : "pair";
  const buttons = Object.entries(DECISIONS).map(([decision, label]) =>
    html("button", { value: decision, title: `Key: ${decision[0]}`, onclick: () => decide(members, decision) }, label),
  );
  const note = html("textarea", {
    rows: 1,
    placeholder: `Note on this ${what}`,
    "aria-label": `Note on this ${what}`,
    oninput: () => setMark(members, { note: note.value }),
  });
  const remarks = html("div", { class: "remarks" });
  const decisions = html("div", { class: "decisions", role: "group", "aria-label": `Mark this ${what}` }, buttons);
  const controls = html("div", { class: "review live" }, remarks, decisions, note);
  controls.refresh = () => {
    const own = ownMark(members);
    for (const button of buttons) button.ariaPressed = own?.decision === button.value;
    if (note.value !== (own?.note ?? "")) note.value = own?.note ?? "";
    const all = [...marksOn(members), ...marksAround(members)];
    remarks.replaceChildren(...all.map((mark) => remark(mark, members)).filter(Boolean));
  };
  controls.refresh();
  return controls;
}

/** An element whose content follows the marks. */
function live(content) {
  const element = html("span", { class: "live" });
  element.refresh = () => element.replaceChildren(...content().filter(Boolean));
  element.refresh();
  return element;
}

/** Students choose their files' names, and this goes into a shell. */
function quoted(word) {
  if (/^[\p{L}\p{N}_./:-]+$/u.test(word)) return word;
  if (/^[\p{L}\p{N}_./:,()' -]+$/u.test(word)) return `"${word}"`;
  return `'${word.replaceAll("'", "'\\''")}'`;
}

function caseCommand(members) {
  const folder = decodeURIComponent(new URL(".", location).pathname).replace(/^\/(\w:)/, "$1");
  const where = quoted(location.protocol === "file:" ? folder.slice(0, -1) : "detector-report");
  const ids = idsOf(members).map(quoted).join(" ");
  const isLikeOption = members.some((member) => member.id.startsWith("-"));
  // Each case has a name of its own, or the second would replace the first.
  const named = members.slice(0, 2).map(({ id }) => id.replace(/[^\p{L}\p{N}-]+/gu, "_").slice(0, 40));
  const output = `-o case-${named.join("-")}${members.length > 2 ? "-group" : ""}.html`;
  const text = `detector case ${where} ${isLikeOption ? `${output} -- ${ids}` : `${ids} ${output}`}`;
  const code = html("code", {}, text);
  const copy = html("button", {}, "Copy");
  copy.onclick = () => {
    getSelection().selectAllChildren(code);
    if (document.execCommand("copy")) copy.textContent = "Copied";
  };
  return html("div", { class: "command" }, code, copy);
}

function saveMarks() {
  readStoredMarks();
  const file = new Blob([JSON.stringify(marksFile(), null, 1)], { type: "application/json" });
  const download = `marks-${DATA.marks.assignment}.json`;
  html("a", { href: URL.createObjectURL(file), download }).click();
  mergeMarks(everyMark(), () => true);
  storeMarks();
}

async function loadMarks(files) {
  const outcomes = [];
  let failed = false;
  for (const source of files) {
    const { file, problem } = parseMarks(await source.text());
    if (file) mergeMarks(file.marks, () => true);
    else failed = true;
    outcomes.push(file ? `Loaded ${count(file.marks.filter(says).length, "mark")}.` : `${source.name} ${problem}.`);
  }
  storeMarks();
  $("#saving").prepend(failed ? tag(outcomes.join(" "), "warning") : soft(outcomes.join(" ")), " ");
}

function showSaving() {
  const unsaved = unsavedMarks().length;
  const where = storage.failed ? "will be lost when this page closes" : "only in this browser";
  $("#saving").replaceChildren(unsaved ? tag(`${count(unsaved, "mark")} ${where}`, "warning") : "");
  $("#save").disabled = !marks.size;
  $("#save").classList.toggle("primary", unsaved > 0);
}

function reviewerField() {
  const input = html("input", { value: storage.get("detector-name") ?? "", placeholder: "Your name" });
  input.onchange = () => {
    storage.set("detector-name", input.value);
    const time = new Date().toISOString();
    const own = everyMark().filter((mark) => mark.reviewer === reviewer);
    mergeMarks(own.map((mark) => ({ ...mark, by: input.value, time })), () => false);
    storeMarks();
  };
  return html("label", { class: "reviewer" }, "Sign your marks, for other reviewers", input);
}
