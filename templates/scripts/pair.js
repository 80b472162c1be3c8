// A pair's page.

const MOST_SOURCES = 5;
const STRONGEST = 4;
const received = { pages: new Map(), works: new Map() };
// The files under pairs/ and works/ call these.
window.receivePage = (page) => received.pages.set(subjectOf([page.a, page.b]), page);
window.receiveWork = (work) => received.works.set(work.id, work);

/** What a script brings is looked up by id, so that a rerun's files never pass for this pair's. */
async function fetched(store, key, src) {
  if (!store.has(key)) {
    const script = html("script", { src });
    await new Promise((done) => document.head.append(fill(script, { onload: done, onerror: done }, [])));
    script.remove();
  }
  return store.get(key);
}

// Group by group, then the rest by score.
const readingOrder = [...new Set([...groups.flatMap((group) => [group.best, ...group.pairs]), ...pairs])]
  .filter((pair) => pair?.page);
let shown; // the open page: its members, and what the keys do there

const openPair = (pair) => pair && location.replace(addressOf(pair.a, pair.b));

function stepper(id, label, name, [before, after], keys) {
  const button = (onclick, arrow, word, key) =>
    html("button", { onclick, disabled: !onclick && "", "aria-label": `${word} ${name}`, title: `${word} ${name} (${key})` }, arrow);
  return html("div", { class: "stepper", id }, html("span", { "aria-live": "polite" }, label),
    button(before, "‹", "Previous", keys[0]), button(after, "›", "Next", keys[1]));
}

/** A work pasted together from several others shows each of them, this page's among them. */
function sourcesOf(student, pair) {
  const flagged = student.pairs.filter((other) => other.flagged);
  if (flagged.every((other) => other === pair)) return "";
  const shareIn = (other) => (other.a === student ? other.matchedA : other.matchedB) ?? -1;
  const rows = flagged.sort((x, y) => shareIn(y) - shareIn(x)).slice(0, MOST_SOURCES).map((other) => {
    const name = nameOf(otherSide(other, student));
    return html("li", {},
      other === pair ? html("span", {}, name, soft(" (shown)")) : html("a", { href: addressOf(other.a, other.b) }, name),
      other.page ? meter(shareIn(other), percent(shareIn(other)), true) : soft(`score ${score(other.score)}`));
  });
  const all = html("a", { href: `#pairs/${encodeURIComponent(`${student.id} flagged`)}` }, `See all ${flagged.length}`);
  return html("section", {},
    html("h3", {}, "How much of ", html("span", { class: "name" }, nameOf(student)), " matches"),
    html("ul", { class: "sources" }, rows),
    flagged.length > MOST_SOURCES && all);
}

function pairHeader(members, pair) {
  const place = readingOrder.indexOf(pair);
  const to = (other) => (other ? () => openPair(other) : null);
  const number = pair?.group?.number;
  const byPair = place < 0 ? [] : [to(readingOrder[place - 1]), to(readingOrder[place + 1])];
  const byGroup = number ? [to(groups[number - 2]?.best), to(groups[number]?.best)] : [];
  Object.assign(shown.keys, { p: byPair[0], n: byPair[1], P: byGroup[0], N: byGroup[1] });
  const size = pair?.group?.members.length;
  return html("header", {},
    html("a", { class: "button", href: `#${currentTab ?? "groups"}`, title: "Key: o" }, "← Overview"),
    html("h1", {}, namesOf(members)),
    pair && [standingTag(pair) ?? tag("not flagged"), soft(`score ${score(pair.score)}`)],
    size > 2 && html("a", { href: `#groups/group ${number}` }, `in a group of ${size}`),
    html("span", { id: "matches" }),
    place >= 0 && stepper("pairs", `Pair ${place + 1} of ${readingOrder.length}`, "pair", byPair, "pn"),
    number && stepper("groups-stepper", `Group ${number} of ${groups.length}`, "group", byGroup, "PN"));
}

function withoutPage(members, pair) {
  const closest = members.map((member) => {
    const best = member.pairs.find((other) => other.page);
    return best && html("p", {}, html("a", { href: addressOf(best.a, best.b) }, namesOf(best.members)), " have a page.");
  });
  return html("div", { class: "missing" },
    html("h2", {}, "This pair has no page in the report"),
    html("p", {}, pair?.flagged
      ? "Every flagged submission has a page with its closest match, but not every flagged pair does."
      : "The report holds the work of the closest pairs only.",
    " This command shows these two side by side:"),
    caseCommand(members), closest);
}

const unloadable = () =>
  html("div", { class: "missing" },
    html("h2", {}, "This page could not be loaded"),
    html("p", {}, "If the report came as a zip, unpack all of it first. If it was written again, reload."));

function pressable(element, onclick) {
  const onkeydown = (event) => event.key === "Enter" && onclick();
  return fill(element, { tabindex: 0, role: "button", onclick, onkeydown }, []);
}

function strongestOf(regions, unit, choose) {
  const rows = regions.map((region) =>
    pressable(
      html("li", { class: region.colour }, html("b", {}, region.number),
        `${count(region.tokens, unit)} `, soft(`· ${region.rarity}`)),
      () => choose(region),
    ));
  return html("section", {}, html("h3", {}, "Strongest passages"), html("ul", { class: "strongest" }, rows));
}

function showComparison(pair, page, works, evidence) {
  const comparison = comparisonOf(page, works);
  const { regions } = comparison;
  let current;
  const step = (by) => () => regions.length && view.choose(regions.at((current.number - 1 + by) % regions.length));
  const matches = stepper("matches", "No matches", "match", [step(-1), step(1)], "kj");
  const view = sideBySide(comparison, pair, (region) => {
    current = region;
    $("span", matches).textContent = `Match ${region.number} of ${regions.length}`;
  });
  Object.assign(shown.keys, { k: step(-1), j: step(1), s: () => together.click() });
  evidence.insertAdjacentHTML("afterbegin", page.html); // from templates/evidence.html, escaped there
  $$(".details li", evidence).forEach((item, place) => pressable(item, () => view.showQuirk(place + 1)));
  const strongest = regions.toSorted((x, y) => y.weight - x.weight).slice(0, STRONGEST);
  const isScattered = regions.length > 2 * STRONGEST;
  if (isScattered) evidence.firstElementChild.after(strongestOf(strongest, page.unit, view.choose));
  const sources = pair.members.map((member) => sourcesOf(member, pair));
  (page.prose ? evidence.firstElementChild : $(".standing", evidence)).after(...sources);
  const panel = html("section", { class: "for-panel" }, html("h3", {}, "A file for a panel"), caseCommand(pair.members));
  evidence.append(panel);
  $("#matches").replaceWith(matches);
  $("#pair").append(view.element);
  if (regions.length) view.choose(isScattered ? strongest[0] : regions[0]);
  $(".pane .code").focus(); // so that the arrow keys scroll
}

/** Marks go to the pair, or on request to its whole group. */
function marking(members, group) {
  const whole = html("input", { type: "checkbox" });
  const subject = () => (whole.checked ? group.members : members);
  const element = html("div", { class: "marking" }, reviewControls(members));
  for (const decision in DECISIONS) shown.keys[decision[0]] = () => decide(subject(), decision);
  if (group?.members.length > 2) {
    whole.onchange = () => $(".review", element).replaceWith(reviewControls(subject()));
    shown.keys.g = () => whole.click();
    element.append(html("label", { title: "Key: g" }, whole, `Mark the whole group of ${group.members.length}`));
  }
  return element;
}

async function showPair(a, b) {
  const pair = pairOf(a, b);
  const members = pair?.members ?? [a, b];
  const request = (shown = { keys: {} });
  const [page, ...works] = await Promise.all(pair?.page ? [
    fetched(received.pages, subjectOf(idsOf(members)), `pairs/${pair.page}.js`),
    ...members.map((member) => fetched(received.works, member.id, member.file)),
  ] : []);
  if (shown !== request) return;
  const evidence = html("div", { class: "evidence" });
  const aside = html("aside", { "aria-label": "Evidence and marks" }, evidence, marking(members, pair?.group));
  $("#pair").replaceChildren(pairHeader(members, pair), aside);
  shown.keys.w = () => $("#pair").classList.toggle("without-evidence");
  shown.keys.m = () => {
    $("#pair").classList.remove("without-evidence");
    $("textarea", aside).focus();
  };
  if (page && works.every(Boolean)) showComparison(pair, page, works, evidence);
  else $("#pair").append(pair?.page ? unloadable() : withoutPage(members, pair));
  document.title = `${members[0].name} and ${members[1].name} · detector`;
}
