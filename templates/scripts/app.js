// Keys, buttons and start-up.

const MOST_SHORT_IDENTICAL = 6;
const addedKeys = {};

/** All that a script from outside the report, such as a course's, may rely on. */
const report = {
  /** Opens the page of the two submissions with these ids. */
  openPair(a, b) {
    location.hash = addressOf({ id: a }, { id: b });
  },
  /** Opens the first case that flags all these ids, and returns whether there is one. */
  openCase(ids) {
    const found = cases.find((theCase) => !theCase.isQuestion && ids.every((id) => idsOf(theCase.members).includes(id)));
    if (found) location.hash = addressOfCase(found);
    return Boolean(found);
  },
  /** The ids of the open pair or case; none on the overview. */
  openIds: () => idsOf(shown?.members ?? []),
  /** Whether a mark is still on its way to the site. */
  isSaving: () => awaitingSite > 0,
  /** Puts an element on a line of its own under the header, on every screen. */
  addBar: (element) => $("#bars").append(element),
  /** Makes a key run `action` on every screen, and lists it under ? with `help`. */
  bindKey(key, action, help) {
    addedKeys[key] = action;
    $("#help dl").append(html("dt", {}, html("kbd", {}, key)), html("dd", {}, help));
  },
};
window.DETECTOR_REPORT = report;

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || $("#help").open) return;
  if (event.target.matches("input:not([type=checkbox]), textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    if (event.target.id === "search" && ["Enter", "ArrowDown"].includes(event.key)) {
      event.preventDefault();
      stepRow(1);
    }
    return;
  }
  const overview = () => (location.hash = currentTab);
  const keys = shown
    ? { ...shown.keys, o: overview, Escape: overview }
    : { j: () => stepRow(1), k: () => stepRow(-1), n: () => $("#start[href]:not([hidden])")?.click(), "/": () => $("#search").select() };
  const action = event.key === "?" ? () => $("#help").showModal() : addedKeys[event.key] ?? keys[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  storage.set("detector-theme", (dataset.theme = isDark ? "light" : "dark"));
}

function showMarks() {
  placeMarks();
  for (const element of $$(".live")) element.refresh();
  if (document.activeElement !== $("#reviewer input")) $("#reviewer input").value = signature();
  $("#signer").textContent = signature() && `Marking as ${signature()}`;
  showSaving();
  showProgress();
  showCounts();
  if (currentTab === "marks" && !shown) showList();
}

document.documentElement.dataset.theme = storage.get("detector-theme") ?? "";
history.scrollRestoration = "manual";
$("#theme").onclick = switchTheme;
$("#keys").onclick = () => $("#help").showModal();
$("#save").onclick = saveMarks;
$("#save-decisions").onclick = saveDecisions;
$("#load").onclick = () => $("#files").click();
$("#files").onchange = async ({ target }) => {
  await loadMarks([...target.files]);
  target.value = "";
};
$("#reviewer input").onchange = ({ target }) => signMarks(target.value);
$("#search").oninput = ({ target }) => changeView({ query: target.value });
$("#filtered button").onclick = () => changeView({ query: "", part: "", onlyNews: false });
$("#only-news")?.addEventListener("click", () => changeView({ onlyNews: !viewing.onlyNews, tab: LISTS.has(currentTab) ? currentTab : "students" }));
for (const button of $$("#filters [data-part]")) {
  button.onclick = () => changeView({ part: viewing.part === button.dataset.part ? "" : button.dataset.part });
}
$("#distribution").append(...distribution());
$("#outside")?.append(...outsideMatches());
$("#short-identical")?.append(...spaced([
  ...DATA.shortIdentical.slice(0, MOST_SHORT_IDENTICAL).map((ids) => pairOpener(ids.map((id) => studentsById.get(id)))),
  DATA.shortIdentical.length > MOST_SHORT_IDENTICAL && soft("and more in the Pairs list"),
]));
// The header's height depends on the window's width and on added bars, and what sticks below it must know.
new ResizeObserver(() => document.documentElement.style.setProperty("--top", `${$("#top").offsetHeight}px`)).observe($("#top"));
addEventListener("keydown", onKey);
addEventListener("hashchange", route);
addEventListener("pagehide", notePlace);
addEventListener("marks", showMarks);
addEventListener("focus", sendToSite);
addEventListener("storage", () => {
  readStoredMarks();
  showMarks();
});
addEventListener("beforeunload", (event) => (storage.failed || SITE) && unsavedMarks().length && event.preventDefault());

mergeMarks(DATA.marks.marks, () => true);
readStoredMarks();
showMarks();
route();
sendToSite();
