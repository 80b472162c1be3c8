// An address is #TAB, #TAB/SEARCH, #case/NUMBER or #pair/ID/ID. Each entry of the history keeps
// its own `viewing`, so that Back and a reload return to the same place.

const visits = storageIn("sessionStorage");
const overviewTitle = document.title;
let visitKey;

const focusables = () => $$("#list :is(a, button, .row)");

function notePlace() {
  if (!$("#overview").hidden) Object.assign(viewing, { y: scrollY, focus: focusables().indexOf(document.activeElement) });
  if (visitKey) visits.set(visitKey, JSON.stringify(viewing));
}

function addressParts() {
  try {
    return location.hash.slice(1).split("/").map(decodeURIComponent);
  } catch {
    return []; // mistyped
  }
}

/** For a new tab, search or filter, whose lists start at the top. */
function changeView(change) {
  Object.assign(viewing, change);
  for (const state of Object.values(viewing.lists)) delete state.drawn;
  history.replaceState(visitKey, "", viewing.query ? searchAddress(viewing.tab, viewing.query) : `#${viewing.tab}`);
  showOverview();
  scrollToListTop();
}

function returnToPlace() {
  showOverview();
  scrollTo(0, viewing.y);
  focusables()[viewing.focus]?.focus({ preventScroll: true });
}

function route() {
  const wasOnPair = $("#overview").hidden;
  notePlace();
  const known = history.state && visits.get(history.state);
  if (known) viewing = JSON.parse(known);
  visitKey = history.state ?? `detector-visit:${randomId()}`;
  history.replaceState(visitKey, "");

  const [name, ...rest] = addressParts();
  const members = name === "pair" ? rest.map((id) => studentsById.get(id)) : [];
  const isPair = members.length === 2 && members.every(Boolean);
  const theCase = name === "case" && cases[Number(rest[0]) - 1];
  $("#overview").hidden = Boolean(isPair || theCase);
  $("#pair").hidden = !$("#overview").hidden;
  if (isPair || theCase) {
    currentTab = viewing.tab;
    // A pair that is opened from a case is read, and marked, as part of that case.
    const from = theCase || cases[viewing.inCase - 1];
    const within = theCase || (pairOf(...members)?.cases.includes(from) && from);
    viewing.inCase = within ? within.number : 0;
    scrollTo(0, 0);
    return theCase ? showCase(theCase) : showPair(...members, within || undefined);
  }
  viewing.inCase = 0;
  shown = undefined;
  $("#pair").replaceChildren();
  document.title = overviewTitle;
  const tab = LISTS.has(name) || name === "scan" ? name : viewing.tab;
  const query = name === tab ? rest[0] : undefined;
  if (known || !name || (wasOnPair && tab === viewing.tab && query === undefined)) return returnToPlace();
  if (query === undefined) return changeView({ tab });
  return changeView({ tab, query, part: "", onlyNews: false });
}
