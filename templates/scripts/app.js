// Addresses, keys and start-up. An address is #TAB, #TAB/SEARCH or #pair/ID/ID.

const overviewTitle = document.title;
let leftAt; // where the overview was when a pair was opened

function addressParts() {
  try {
    return location.hash.slice(1).split("/").map(decodeURIComponent);
  } catch {
    return []; // mistyped
  }
}

function route() {
  const [name, ...rest] = addressParts();
  const members = name === "pair" ? rest.map((id) => studentsById.get(id)) : [];
  const isPair = members.length === 2 && members.every(Boolean);
  if (isPair && !$("#overview").hidden) leftAt = { y: scrollY, focus: document.activeElement };
  const isBack = !isPair && $("#overview").hidden;
  $("#overview").hidden = isPair;
  $("#pair").hidden = !isPair;
  if (isPair) return showPair(...members);
  shown = undefined;
  $("#pair").replaceChildren();
  document.title = overviewTitle;
  const tab = LISTS.has(name) || name === "scan" ? name : groups.length ? "groups" : "pairs";
  const query = name === tab ? rest[0] : undefined;
  const isAsLeft = isBack && tab === currentTab && tab !== "marks";
  if (query !== undefined) $("#search").value = query;
  if (tab === "groups" && query) groupList.opened.add(found(groupList)[0]);
  if (query) history.replaceState(null, "", `#${tab}`);
  if (!isAsLeft || query) return showTab(tab);
  scrollTo(0, leftAt.y);
  leftAt.focus.focus({ preventScroll: true });
}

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
  const overview = () => (location.hash = currentTab ?? "groups");
  const keys = shown
    ? { ...shown.keys, o: overview, Escape: overview }
    : { j: () => stepRow(1), k: () => stepRow(-1), n: () => $("#start")?.click(), "/": () => $("#search").select() };
  const action = event.key === "?" ? () => $("#help").showModal() : keys[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function search() {
  showTab(currentTab === "scan" ? "students" : currentTab);
  history.replaceState(null, "", `#${currentTab}`);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  storage.set("detector-theme", (dataset.theme = isDark ? "light" : "dark"));
}

document.documentElement.dataset.theme = storage.get("detector-theme") ?? "";
history.scrollRestoration = "manual";
$("#theme").onclick = switchTheme;
$("#keys").onclick = () => $("#help").showModal();
$("#save").onclick = saveMarks;
$("#load").onclick = () => $("#files").click();
$("#files").onchange = async ({ target }) => {
  await loadMarks([...target.files]);
  target.value = "";
  if (currentTab === "marks") showTab("marks");
};
$("#search").oninput = search;
$("#filtered button").onclick = () => {
  $("#search").value = "";
  search();
};
$("#distribution").append(...distribution());
addEventListener("keydown", onKey);
addEventListener("hashchange", route);
addEventListener("marks", () => {
  for (const element of $$(".live")) element.refresh();
  showSaving();
  showProgress();
  $('.tools a[href="#marks"] span').textContent = found(markList).length;
});
addEventListener("storage", () => {
  readStoredMarks();
  dispatchEvent(new Event("marks"));
});
addEventListener("beforeunload", (event) => storage.failed && unsavedMarks().length && event.preventDefault());

mergeMarks(DATA.marks.marks, () => true);
readStoredMarks();
dispatchEvent(new Event("marks"));
route();
