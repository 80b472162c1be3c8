// The site's own pages. The server draws them, so after each change the page is loaded again.

function showMessage(message, kind = "") {
  Object.assign($("#told"), { textContent: message, className: `notice ${kind}`, hidden: !message });
}

/** Loads this page again, or another `page`, and shows the message there. */
function reload({ message = "", kind = "", page = "" } = {}) {
  sessionStorage.setItem("told", JSON.stringify([message, kind]));
  if (page) location.assign(page);
  else location.reload();
}

/** Shows what is being done and blocks the page meanwhile. An empty stage ends that. */
function showWork(stage, cancel, done, total) {
  $("#work").hidden = !stage;
  document.body.classList.toggle("is-busy", Boolean(stage));
  for (const part of $$(".columns, .heading button")) part.inert = Boolean(stage);
  $("#stage").textContent = stage;
  $("#cancel").onclick = cancel;
  if (total > 1) Object.assign($("#work progress"), { max: total, value: done });
  else $("#work progress").removeAttribute("value");
}

/** Returns an event handler that runs the action, and shows any fault as a sentence on the page. */
const showingFaults = (action) => async (event) => {
  showMessage("");
  try {
    await action(event);
  } catch (error) {
    showWork("");
    showMessage(error.message, "warning");
  }
};

/** Uploads files for the setting `key`, or as new assignments if it is empty. */
async function uploadAll(files, key) {
  const items = itemsOf(files);
  if (!items.length) throw new Error("That holds no files.");
  const askAbout = { "": askAssignmentName, downloads: askWhoseLateWork }[key];
  const stopper = new AbortController();
  const answers = [];
  try {
    for (const dropped of items) {
      const item = askAbout ? await askAbout(dropped) : dropped;
      if (!item) continue;
      showWork(`Copying ${item.name}`, () => stopper.abort());
      answers.push(await upload(item, key, stopper.signal));
    }
  } catch (error) {
    if (answers.some(Boolean)) return reload({ message: error.message, kind: "warning" });
    throw error;
  }
  if (answers.some(Boolean)) reload({ page: items.length === 1 && answers[0].page });
  else showWork("");
}

/** Resolves to the key of the place that a drop is for, asking if that is unclear; else to nothing. */
async function findDropKey(target) {
  const zone = target.closest?.("[data-drop]") ?? $('[data-drop=""]');
  if (zone) return zone.dataset.drop;
  const choices = Object.fromEntries($$("[data-drop]").map((each) => [each.dataset.drop, each.ariaLabel]));
  return (await askUser({ title: "What is this?", text: `It is added to ${DATA.assignment || DATA.term}.`, choices }))?.choice;
}

async function uploadDropped({ target, dataTransfer }) {
  if (!$("#work").hidden || $("#question").open) throw new Error("Finish what is under way, and then drop that again.");
  const files = await droppedFiles(dataTransfer); // first, since the browser soon takes them away
  const key = await findDropKey(target);
  if (key !== undefined) await uploadAll(files, key);
}

/** Shows the scan until it ends. `afterwards` runs if it succeeds, and resolves to a sentence. */
async function watchScan(afterwards = () => "") {
  const cancel = showingFaults(() => send("job/cancel", formOf({})));
  const job = await awaitScan((stage, done, total) => {
    const figures = total > 1 ? `, ${done.toLocaleString("en")} of ${total.toLocaleString("en")}` : "";
    showWork(stage + figures, cancel, done, total);
  });
  if (job.state === "done") reload({ message: await afterwards() });
  else if (job.state === "cancelled") reload({ message: "The scan was cancelled. Reports that were finished are kept." });
  else reload({ message: job.problem, kind: "warning" });
}

async function scan(fields, afterwards) {
  await send("job", formOf(fields));
  await watchScan(afterwards);
}

/** Downloads a file from the site, and resolves to a sentence that says so. */
async function saveFile(name, path, signal) {
  await download(name, path, undefined, signal);
  await pause(); // before the page is loaded again, the browser must take the download over
  return `${name} is in your downloads.`;
}

async function downloadZippedReport() {
  const stopper = new AbortController();
  showWork("Packing the report", () => stopper.abort());
  reload({ message: await saveFile(`${DATA.term}-report.zip`, "report.zip", stopper.signal) });
}

async function loadMarksFiles({ target }) {
  const outcomes = [];
  let kind = "";
  for (const file of target.files) {
    try {
      outcomes.push((await fetchJson("marks", formOf({ file }))).outcome);
    } catch (error) {
      outcomes.push(error.message);
      kind = "warning";
    }
  }
  reload({ message: outcomes.join(" "), kind });
}

/** Sends the marks that a report could not save because the site was down. marks.js kept them. */
async function sendUnsavedMarks() {
  for (const [key, text] of Object.entries(localStorage)) {
    if (!key.startsWith("detector-marks:") || !JSON.parse(text).unsaved?.length) continue;
    const file = new File([text], "this browser");
    // Those that fit no assignment here stay in the browser.
    if (!(await send("marks", formOf({ file })).catch(() => false))) continue;
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(text), unsaved: [] }));
    reload({ message: "The marks and notes that you made while detector was not running are now saved." });
  }
}

async function archiveTerm() {
  const text = "Next year's reports will name past work by this, such as 2026-autumn.";
  const answer = await askUser({ title: "What is this term called?", text, value: DATA.term, choices: { archive: "Archive" } });
  if (answer) await scan({ label: answer.text }, () => saveFile(`${answer.text}.sqlite`, "archive"));
}

async function showPreview() {
  try {
    $("#found").innerHTML = await (await send(assignmentPath(DATA.assignment, "found"))).text();
  } catch (error) {
    $("#found").replaceChildren(html("h2", {}, "This cannot be read"), html("p", { class: "notice warning" }, error.message));
  }
}

async function changeSetting(fields) {
  await send("settings", formOf({ assignment: DATA.assignment, ...fields }));
  reload();
}

async function changeAssignment(name, action, fields = {}) {
  reload(await fetchJson(assignmentPath(name, action), formOf(fields)));
}

async function renameAssignment() {
  const text = "Its marks, settings and uploads go with it.";
  const answer = await askUser({ title: "What should it be called?", text, value: DATA.assignment, choices: { rename: "Rename" } });
  if (answer && answer.text !== DATA.assignment) await changeAssignment(DATA.assignment, "rename", { name: answer.text });
}

/** Asks which assignment a missing one now is, and hands its marks and settings to that one. */
async function followRenaming(old) {
  const choices = Object.fromEntries(DATA.assignments.map((name) => [name, name]));
  const answer = await askUser({ title: `What is ${old} called now?`, text: "Its marks, settings and uploads go there.", choices });
  if (answer) await changeAssignment(old, "rename", { name: answer.choice });
}

function highlightDropZone(target) {
  const zone = target && (target.closest?.("[data-drop]") ?? $('[data-drop=""]'));
  for (const each of $$("[data-drop]")) each.classList.toggle("is-over", each === zone);
}

addEventListener("dragover", (event) => {
  event.preventDefault();
  highlightDropZone(event.target);
});
addEventListener("dragleave", () => highlightDropZone(null));
addEventListener("drop", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault(); // or the browser would open the file as a page
  highlightDropZone(null);
  showingFaults(uploadDropped)(event);
});

function chooseFiles(button) {
  const chooser = $(`#choose-${button.dataset.choose}`);
  const onchange = showingFaults(() => uploadAll(chosenFiles(chooser), button.closest("[data-drop]").dataset.drop));
  Object.assign(chooser, { value: "", onchange }).click();
}

const CLICK_ACTIONS = {
  "[data-choose]": chooseFiles,
  "[data-remove]": ({ dataset }) => changeSetting({ ...dataset }),
  "[data-leave-out]": ({ dataset }) => changeAssignment(dataset.leaveOut, "leave-out"),
  "[data-renamed]": ({ dataset }) => followRenaming(dataset.renamed),
  "[data-withdraw]": ({ dataset }) => changeAssignment(DATA.assignment, "withdraw-given", { path: dataset.withdraw }),
  "#rename": renameAssignment,
  "#set-marks-aside": () => changeAssignment(DATA.assignment, "set-marks-aside"),
  "#scan-now": () => scan({}),
  "#decisions": () => download(`${DATA.term}-decisions.csv`, "decisions.csv"),
  "#zipped": downloadZippedReport,
  "#load-marks": () => $("#marks-files").click(),
  "#archive": archiveTerm,
};
for (const [selector, action] of Object.entries(CLICK_ACTIONS)) {
  for (const button of $$(selector)) button.onclick = showingFaults(() => action(button));
}
for (const field of $$(".settings [name]")) {
  field.onchange = showingFaults(() => changeSetting({ key: field.name, value: field.value }));
}
$("#marks-files")?.addEventListener("change", showingFaults(loadMarksFiles));

showMessage(...JSON.parse(sessionStorage.getItem("told") ?? '[""]'));
sessionStorage.removeItem("told");
if ($("#found")) showPreview();
if (DATA.isScanning) showingFaults(() => watchScan())();
sendUnsavedMarks();
