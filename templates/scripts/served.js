// What a report gains when the local site serves it. This runs before the report's own script.

const { assignment, reviewer } = document.currentScript.dataset;
const here = (what) => assignmentPath(assignment, what);
const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

/** Returns the first two names in a form that is safe in a file's name, and says if there are more. */
function joinForFileName(names) {
  const safe = names.slice(0, 2).map((name) => name.replace(/[^\p{L}\p{N}-]+/gu, "_").slice(0, 40));
  return safe.join("-") + (names.length > 2 ? "-and-others" : "");
}

/** Shows a dialog in which the report's one-letter keys do nothing, and removes it on closing. */
function showDialog(...children) {
  const dialog = element("dialog", { onclose: () => dialog.remove(), onkeydown: (event) => event.stopPropagation() }, ...children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks for any two students by name, and opens their pair. */
async function chooseTwo() {
  const students = await fetchJson(here("students"));
  const ids = new Map(students.map(([id, name]) => [name && name !== id ? `${name} (${id})` : id, id]));
  const options = [...ids.keys()].map((value) => element("option", { value }));
  const fields = ["First student", "Second student"].map((label) => {
    const field = element("input", { placeholder: label, ariaLabel: label, required: true, size: 28 });
    field.setAttribute("list", "everyone");
    field.oninput = () => fields.forEach((each) => each.setCustomValidity(""));
    return field;
  });
  const form = element("form", { style: "flex-wrap: wrap; gap: 8px; margin: 12px 0 0" }, ...fields,
    element("button", { className: "primary" }, "Open"),
    element("button", { type: "button", onclick: () => dialog.close() }, "Cancel"));
  const dialog = showDialog(element("h2", {}, "Compare any two students"), form, element("datalist", { id: "everyone" }, ...options));
  form.onsubmit = (event) => {
    event.preventDefault();
    const chosen = fields.map(({ value }) => {
      const found = [...ids.keys()].filter((label) => label.toLowerCase().includes(value.toLowerCase()));
      return ids.get(ids.has(value) ? value : found.length === 1 && found[0]);
    });
    fields.forEach((field, side) => field.setCustomValidity(chosen[side] ? "" : "Choose one name from the list."));
    if (chosen[0] && chosen[0] === chosen[1]) fields[1].setCustomValidity("Choose someone else.");
    if (!form.reportValidity()) return;
    dialog.close();
    location.hash = `pair/${chosen.map(encodeURIComponent).join("/")}`;
  };
}

/** Returns the text of a match in one work, with the indent of its first line. */
function textOfMatch({ sheet, start, end, first }) {
  const indent = sheet.text.slice(sheet.starts[first], start).match(/^[ \t]*/)[0];
  return indent + sheet.text.slice(start, end);
}

/** Lets the reviewer trim a match and declare it given, and then shows the report scanned anew. */
function declareGiven(id, place) {
  const field = element("textarea", {
    value: textOfMatch(place),
    ariaLabel: "The passage",
    rows: 14,
    spellcheck: false,
    wrap: place.sheet.prose ? "soft" : "off",
    style: "width: 100%; margin: 10px 0; font: 12px/1.45 var(--mono)",
  });
  const status = element("p", { role: "status" });
  const button = element("button", { className: "primary" }, "Declare given and scan again");
  // One pasted text may be cut into several matches.
  const matches = place.sheet.places.toSorted((x, y) => x.start - y.start);
  const takeAll = element("button", { hidden: matches.length < 2 }, `Take all ${matches.length} matches in this file`);
  takeAll.onclick = () => (field.value = matches.map(textOfMatch).join("\n\n"));
  const dialog = showDialog(
    element("h2", {}, "Declare this passage given"),
    element("p", { className: "soft" }, "It will count for and against no one in this assignment. Delete any lines that are the students' own. You can undo this under Files and settings."),
    field, status,
    element("p", { style: "display: flex; flex-wrap: wrap; gap: 8px; justify-content: end; margin-top: 6px" },
      takeAll, element("button", { onclick: () => dialog.close() }, "Close"), button));
  dialog.style.width = "720px";
  field.setSelectionRange(0, 0);
  field.scrollTop = 0;
  button.onclick = async () => {
    button.disabled = true;
    try {
      await send(here("given"), formOf({ id, path: place.sheet.path, text: field.value }));
      const job = await awaitScan((stage) => Object.assign(status, { className: "soft", textContent: stage }));
      if (job.state === "done") location.reload();
      else location.assign(ROOT);
    } catch (error) {
      Object.assign(status, { className: "warning", textContent: error.message });
      button.disabled = false;
    }
  };
}

// With the site's buttons, the report's bar needs more than one line on a narrow screen.
// The course's pages allow no inline style, so this is a sheet.
const styles = new CSSStyleSheet();
styles.replaceSync(`@media screen and (max-width: 900px) {
  .bar { position: static; flex-wrap: wrap; max-width: 100vw; height: auto; padding-block: 6px; }
  .bar .assignment { flex-basis: 30%; }
  .about { flex-wrap: wrap; gap: 4px 16px; height: auto; }
  .about #about-match { flex-basis: 100%; }
}
.bar #saving .tag { white-space: normal; }
/* The button for a case file stays in view, at the foot of a pair's or a case's long column. */
#pair :is(.for-panel, .case-about section):has(.case-button) {
  position: sticky; bottom: 0; display: flex; flex-wrap: wrap; gap: 4px 12px; align-items: baseline; justify-content: space-between;
  padding-block: 6px; border-top: 1px solid var(--line); background: var(--surface);
}
@media print { #pair :is(.for-panel, .case-about section):has(.case-button) { display: none; } }
#declare-given { flex: none; align-self: center; }`);
document.adoptedStyleSheets = [styles];

const title = document.querySelector(".bar .assignment");
title.after(element("a", { className: "button", href: ROOT }, "All assignments"));
if (!assignment) {
  window.DETECTOR_SITE = {
    downloadTermCase(students) {
      return download(`case-${joinForFileName(students)}.html`, "case", formOf({ student: students }));
    },
  };
} else {
  const button = element("button", {}, "Compare two");
  button.onclick = () => chooseTwo().catch((error) => (title.textContent = error.message));
  title.after(button);
  window.DETECTOR_SITE = {
    reviewer,
    exchange: (file) => fetchJson(here("marks"), JSON.stringify(file)),
    /** The report calls this with its caption of the current match, and the match in one work. */
    showMatch(caption, id, place) {
      const given = caption.parentElement.querySelector("#declare-given") ?? element("button", { id: "declare-given" }, "Declare given");
      Object.assign(given, { title: "For a public test, lecture code or the like", onclick: () => declareGiven(id, place) });
      if (!given.isConnected) caption.after(given);
    },
    pairScript: (a, b) => `${new URL(here("pair.js"), ROOT)}?${new URLSearchParams({ a, b })}`,
    downloadCase(ids) {
      return download(`case-${assignment}-${joinForFileName(ids)}.html`, here("case"), formOf({ id: ids }));
    },
  };
}
