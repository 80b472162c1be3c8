// A course's page: its tabs, its search, and the way into each case's evidence.
// The address is #TAB, #TAB/SEARCH or #case/NUMBER.

const SHORT_QUEUE = 30; // cases; about as many as a teacher can take up
const { students } = DATA;
const studentsByName = new Map(students.map((student) => [student.name, student]));
// What command.js asks of its page. Here a case file is on the whole term, and students go by name.
const SITE = window.DETECTOR_SITE && { downloadCase: window.DETECTOR_SITE.downloadTermCase };
const idsOf = (members) => members.map(({ id }) => id);

const tabs = $$(".tools nav a").map((link) => {
  const name = link.hash.slice(1);
  const list = $(`[data-list="${name}"]`);
  const rows = $$(".row", list).map((row) => ({
    row,
    members: $$("[data-student]", row).map((each) => studentsByName.get(each.dataset.student)),
    text: termsIn($$(".words", row).map((each) => each.textContent).join(" ")).join(" "),
  }));
  return { name, link, list, rows, isShort: Boolean($(".show-all", list)) };
});
let current;

/** Returns a test of whether a row answers a search: for one person, for several, or for words. */
function makeRowTest(query) {
  const terms = termsIn(query);
  const people = new Set(peopleCalled(terms));
  // Words that are one person's name are not shared out, so "Nina Lee" is not a Nina and a Lee.
  const isOfAMember = (members, term) => !people.size && members.some((member) => isNamedBy(member, term));
  return ({ members, text }) =>
    members.some((member) => people.has(member)) || terms.every((term) => text.includes(term) || isOfAMember(members, term));
}

/** Shows the current tab, with the rows that answer the search, and every tab's count. */
function showLists() {
  const query = $("#search").value;
  const answersSearch = makeRowTest(query);
  for (const tab of tabs) {
    const found = tab.rows.filter(answersSearch);
    const shown = new Set(tab.isShort ? found.slice(0, SHORT_QUEUE) : found);
    for (const each of tab.rows) each.row.hidden = !shown.has(each);
    for (const button of $$(".show-all", tab.list)) {
      button.hidden = shown.size === found.length;
      button.textContent = `Show all ${found.length.toLocaleString("en")}`;
    }
    tab.found = found.length;
    $("span", tab.link).textContent = tab.found.toLocaleString("en");
    tab.list.hidden = tab !== current;
    tab.link.ariaCurrent = tab === current ? "page" : null;
  }
  $("#nothing").hidden = current.found > 0;
  $("#nothing a").hidden = !tabs.find(({ name }) => name === "students").found;
}

/** Shows the lists, and keeps the tab and the search in the address. */
function showSearch() {
  const query = $("#search").value;
  history.replaceState(null, "", `#${current.name}${query && `/${encodeURIComponent(query)}`}`);
  showLists();
}

/** Returns the address of one step of a case, which tells the report there all of its steps. */
function addressOfStep(number, address) {
  const url = new URL(address, location);
  const { steps } = DATA.cases[number];
  url.searchParams.set("term", JSON.stringify({ course: location.href.split(/[?#]/)[0], number, steps }));
  return url.href;
}

/** Shows under a case how to get its file: a button on the site, and elsewhere the command. */
function offerCaseFile(row) {
  const members = DATA.cases[row.dataset.case].members.map((id) => ({ id }));
  $(".file", row).replaceChildren(caseCommand(members));
}

/** Shows the case that was just read, with its file at hand, and makes the next one the one to read. */
function returnToCase(row) {
  current = tabs.find(({ list }) => list.contains(row));
  current.isShort &&= current.rows.findIndex((each) => each.row === row) < SHORT_QUEUE - 1;
  $("#search").value = "";
  showLists();
  row.classList.add("just-read");
  offerCaseFile(row);
  row.scrollIntoView({ block: "center" });
  pointStartAt(Number(row.dataset.case) + 1);
}

/** Makes the start button, and so the key t, open the first undecided case from that number on. */
function pointStartAt(number) {
  const isToRead = (row) => Number(row.dataset.case) >= number && $(".read", row) && !["confirmed", "dismissed"].includes(row.dataset.decision);
  const row = $$("[data-case]").find(isToRead);
  $("#start").hidden = !row;
  if (row) Object.assign($("#start"), { href: addressOfStep(row.dataset.case, DATA.cases[row.dataset.case].steps[0][2]), textContent: `Read case ${row.dataset.case} (t)` });
}

/** Shows what the address asks for. */
function route() {
  const [name, rest] = location.hash.slice(1).split("/");
  const row = name === "case" && $(`[data-case="${Number(rest)}"]`);
  $(".just-read")?.classList.remove("just-read");
  if (row) return returnToCase(row);
  current = tabs.find((tab) => tab.name === name) ?? tabs[0];
  if (rest && name !== "case") $("#search").value = new URLSearchParams(`q=${rest}`).get("q");
  scrollTo(0, 0);
  return showSearch();
}

for (const row of $$("[data-case]")) {
  for (const link of $$("a.read, a.step", row)) link.href = addressOfStep(row.dataset.case, link.getAttribute("href"));
  $(".get-file", row).onclick = () => {
    offerCaseFile(row);
    if (SITE) $(".file button", row).click();
  };
}
for (const tab of tabs.filter(({ isShort }) => isShort)) {
  $(".show-all", tab.list).onclick = () => {
    tab.isShort = false;
    showLists();
  };
}
$("#search").oninput = showSearch;
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  if (event.key === "t" && !$("#start").hidden) $("#start").click();
  if (event.key === "/") {
    event.preventDefault();
    $("#search").select();
  }
});
addEventListener("hashchange", route);
pointStartAt(1);
route();
