// Draws the overview as `viewing` says: the tab, the search, the filters, and each list's state.

let viewing = { tab: cases.length ? "cases" : "pairs", query: "", part: "", onlyNews: false, lists: {}, y: 0, focus: -1 };
let wanted = parseQuery("");
let currentTab;

const isNarrowed = () => Boolean(viewing.query.trim() || viewing.part || viewing.onlyNews);
const nothingOr = (message) => (isNarrowed() ? "Nothing in this list matches." : message);
const listState = (tab) => (viewing.lists[tab] ??= {});

function itemsFound(list) {
  if (!isNarrowed()) return list.items();
  const isInPart = (item) => !viewing.part || list.partsOf(item).includes(viewing.part);
  const isNews = (item) => !viewing.onlyNews || list.membersOf(item).some((m) => m.news) || list.pairsOf(item).some((p) => p.isNew);
  return list.items().filter((item) => isInPart(item) && isNews(item) && answers(list, item, wanted));
}

function showCounts() {
  for (const [name, list] of LISTS) {
    $(`.tools a[href="#${name}"] span`).textContent = itemsFound(list).length.toLocaleString("en");
  }
}

/** Brings the list's first row into view, and moves the page no further than that takes. */
function scrollToListTop() {
  const top = $("#lists").offsetTop - $("#top").offsetHeight;
  const isBelowScreen = $("#list .row")?.getBoundingClientRect().bottom > innerHeight;
  if (scrollY > top || isBelowScreen) scrollTo(0, top);
}

function showList() {
  const list = LISTS.get(currentTab);
  if (list) $("#list").replaceChildren(...tableOf(list, itemsFound(list), listState(currentTab), scrollToListTop));
}

function showOverview() {
  const { tab, query, part, onlyNews } = viewing;
  [currentTab, wanted] = [tab, parseQuery(query)];
  if ($("#search").value !== query) $("#search").value = query;
  for (const link of $$(".tools a")) link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  for (const button of $$("#filters [data-part]")) button.ariaPressed = button.dataset.part === part;
  $("#only-news")?.setAttribute("aria-pressed", onlyNews);
  $("#people").replaceChildren(...personCards(wanted.theCase ? [] : [...wanted.people], query));
  $("#reviewer").hidden = tab !== "marks";
  $("#scan").hidden = LISTS.has(tab);
  $("#list").hidden = $("#filters").hidden = !LISTS.has(tab);
  $("#filtered").hidden = !LISTS.has(tab) || !isNarrowed();
  showList();
  showCounts();
  showProgress();
}

/** The cases that the keys step through: those of the chosen part, if one is chosen. */
const casesToRead = () => cases.filter((theCase) => !viewing.part || theCase.parts.includes(viewing.part));

/** Whether a case still needs someone: it is disputed, unmarked, or marked on other work. */
const isWaiting = (theCase) => stateWords(caseState(theCase)).some((word) => ["unmarked", "recheck", "disputed"].includes(word));

/** Each figure is a link to the search that lists what it counts. */
function showProgress() {
  if (!cases.length) return;
  const states = cases.map((theCase) => stateWords(caseState(theCase)));
  const having = (word) => states.filter((own) => own.includes(word)).length;
  const labels = { confirmed: "confirmed", disputed: "disputed", unsure: "unsure", dismissed: "dismissed", recheck: "to recheck", unmarked: "unmarked" };
  const figures = Object.entries(labels).filter(([word]) => placings.inForce.length && having(word))
    .map(([word, label]) => html("a", { href: searchAddress("cases", word) }, `${having(word)} ${label}`));
  const next = itemsFound(caseList).find(isWaiting);
  $("#start").hidden = !next;
  if (next) $("#start").href = addressOfCase(next);
  $("#start").textContent = placings.inForce.length ? "Go on reviewing" : "Start reviewing";
  $("#progress").replaceChildren(...spaced([html("span", {}, `${cases.length - having("unmarked")} of ${cases.length} marked`), ...figures]));
}
