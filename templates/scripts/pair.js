// A pair's page.

const MOST_ALSO_FLAGGED = 5;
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

/** Whom else a work matches: each source if it may be pasted together, and its other flags. */
function othersOf(student, shownWith, sources) {
  const row = (other, ...rest) =>
    html("li", {}, other === shownWith ? html("span", {}, nameOf(other), soft(" (shown)")) : linkTo(student, other, ...nameOf(other)), rest);
  const section = (heading, ...body) =>
    html("section", {}, html("h3", {}, heading, html("span", { class: "name" }, nameOf(student))), body);
  const listed = new Set([shownWith.id, ...sources.map(([id]) => id)]);
  const flagged = student.pairs.filter((pair) => pair.flagged && !listed.has(otherSide(pair, student).id));
  const all = html("a", { href: searchAddress("pairs", `${student.id} flagged`) }, "See them all");
  return [
    sources.length > 0 && section("Who matches which part of ",
      html("ul", { class: "sources" }, sources.map(([id, share]) => row(studentsById.get(id), meter(share, percent(share), true)))),
      html("p", { class: "soft" }, "Each share leaves out what those above it match.")),
    flagged.length > 0 && section("Also flagged with ",
      html("ul", { class: "partners" }, flagged.slice(0, MOST_ALSO_FLAGGED).map((pair) => row(otherSide(pair, student), soft(`score ${score(pair.score)}`)))),
      flagged.length > MOST_ALSO_FLAGGED && all),
  ].filter(Boolean);
}

/** The others who have a passage or a detail. */
function holdersOf([others, ids], student) {
  const names = ids.map((id) => linkTo(student, studentsById.get(id), ...nameOf(studentsById.get(id))));
  const rest = others > ids.length && ` and ${count(others - ids.length, "other")}`;
  return others > 0 && html("span", { class: "holders" }, " Also in: ", names.flatMap((name, place) => [place > 0 && ", ", name]), rest);
}

/** `standing` is the pair, or what the site says of one that the report does not list. */
function pairHeader(members, pair, standing) {
  const place = readingOrder.indexOf(pair);
  const to = (other) => (other ? () => openPair(other) : null);
  const number = pair?.group?.number;
  const byPair = place < 0 ? [] : [to(readingOrder[place - 1]), to(readingOrder[place + 1])];
  const bestOf = (some) => some.map((group) => group.best).filter((best) => best?.page);
  const byGroup = number ? [to(bestOf(groups.slice(0, number - 1)).at(-1)), to(bestOf(groups.slice(number))[0])] : [];
  Object.assign(shown.keys, { p: byPair[0], n: byPair[1], P: byGroup[0], N: byGroup[1] });
  const size = pair?.group?.members.length;
  return html("header", {},
    html("a", { class: "button", href: `#${currentTab ?? "groups"}`, title: "Key: o" }, "← Overview"),
    html("h1", {}, namesOf(members)),
    standing && [standingTag(standing) ?? tag("not flagged"), soft(`score ${score(standing.score)}`)],
    size > 2 && html("a", { href: `#groups/group ${number}` }, `in a group of ${size}`),
    html("span", { id: "matches" }),
    place >= 0 && stepper("pairs", `Pair ${place + 1} of ${readingOrder.length}`, "pair", byPair, "pn"),
    number && stepper("groups-stepper", `Group ${number} of ${groups.length}`, "group", byGroup, "PN"));
}

function withoutPage(members) {
  const closest = members.map((member) => {
    const best = member.pairs.find((other) => other.page);
    return best && html("p", {}, html("a", { href: addressOf(best.a, best.b) }, namesOf(best.members)), " have a page.");
  });
  const whyLost = pairOf(...members)?.reason; // without a page, it has one only if its evidence failed
  const advice = whyLost
    ? html("p", {}, `${whyLost}. Its score and any flag are not affected. Read the two works in their own files.`)
    : [html("p", {}, "This command shows these two side by side:"), caseCommand(members)];
  return html("div", { class: "missing" }, html("h2", {}, "This pair has no page in the report"), ...[advice].flat(), closest);
}

const unloadable = () =>
  html("div", { class: "missing" },
    html("h2", {}, "This page could not be loaded"),
    html("p", {}, SITE?.problem ?? "If the report came as a zip, unpack all of it first. If it was written again, reload."));

function pressable(element, onclick) {
  const onkeydown = (event) => event.key === "Enter" && event.target === element && onclick();
  return fill(element, { tabindex: 0, role: "link", onclick, onkeydown }, []);
}

/** Makes the lists of templates/evidence.html lead into the works. */
function linkEvidence(evidence, page, regions, view, student) {
  $$(".details li", evidence).forEach((item, place) => {
    pressable($("code", item), () => view.showQuirk(place + 1));
    fill($("small", item), {}, [holdersOf(page.quirkHolders[place], student)]);
  });
  for (const item of $$("[data-match]", evidence)) {
    const region = regions[item.dataset.match - 1];
    pressable(item, () => view.choose(region)).classList.add(region.colour);
  }
  for (const row of $$("[data-place]", evidence)) {
    pressable(row, () => view.showPlace(row.dataset.place.split(" ").map(Number)));
  }
  for (const more of $$(".more", evidence)) {
    more.onclick = () => {
      for (const row of $$("[hidden]", more.parentElement)) row.hidden = false;
      more.remove();
    };
  }
}

function showComparison(page, evidence) {
  const members = [page.a, page.b].map((id) => studentsById.get(id));
  const comparison = comparisonOf(page, members.map((member) => received.works.get(member.id)));
  const { regions } = comparison;
  let current;
  const step = (by) => () => regions.length && view.choose(regions.at((current.number - 1 + by) % regions.length));
  const matches = stepper("matches", "No matches", "match", [step(-1), step(1)], "kj");
  const about = html("p", { id: "about-match" });
  const view = sideBySide(comparison, members, page.matched, (region) => {
    current = region;
    $("span", matches).textContent = `Match ${region.number} of ${regions.length}`;
    about.replaceChildren();
    fill(about, { class: region.colour }, [html("b", {}, region.number), `${region.label}.`, holdersOf(page.holders[region.number - 1], members[0])]);
    SITE?.showMatch(about, members[0].id, region.places[0]);
  });
  Object.assign(shown.keys, { k: step(-1), j: step(1), s: () => together.click() });
  evidence.insertAdjacentHTML("afterbegin", page.html); // escaped by its template
  linkEvidence(evidence, page, regions, view, members[0]);
  // In a work that nothing is flagged with, a list of sources would suggest what was not found.
  const sources = members.map((member, side) => (member.pairs.some((pair) => pair.flagged) ? page.sources[side] : []));
  const others = members.flatMap((member, side) => othersOf(member, members[1 - side], sources[side]));
  (sources.flat().length ? evidence.firstElementChild : $(".standing", evidence)).after(...others);
  evidence.append(html("section", { class: "for-panel" }, html("h3", {}, "A file for a panel"), caseCommand(members)));
  $("#matches").replaceWith(matches);
  const key = html("p", { class: "key" }, html("mark", { class: "c0 rare" }, "same"),
    html("mark", { class: "c0 rare changed" }, "changed"), html("span", { class: "alone" }, "not paired"));
  $("#pair").append(html("div", { class: "works" }, html("div", { class: "about" }, about, key), view.element));
  if (regions.length) view.choose(regions[page.first - 1]);
  $(".pane .scroller").focus(); // so that the arrow keys scroll
}

/** Marks go to the pair, or on request to its whole group. */
function marking(members, group) {
  const whole = html("input", { type: "checkbox" });
  const subject = () => (whole.checked ? group.members : members);
  const element = html("div", { class: "marking" }, reviewControls(members));
  for (const decision in DECISIONS) shown.keys[decision[0]] = () => decide(subject(), decision);
  shown.keys.x = () => decide(subject(), "");
  if (group?.members.length > 2) {
    whole.onchange = () => $(".review", element).replaceWith(reviewControls(subject()));
    shown.keys.g = () => whole.click();
    element.append(html("label", { title: "Key: g" }, whole, `Mark the whole group of ${group.members.length}`));
  }
  return element;
}

/** The page and the two works. The site makes those that the report lacks. */
function loading(members, pair, subject) {
  if (pair?.page) {
    const works = members.map((member) => fetched(received.works, member.id, member.file));
    return [fetched(received.pages, subject, `pairs/${pair.page}.js`), ...works];
  }
  const page = fetched(received.pages, subject, SITE.pairScript(...idsOf(members)));
  return [page, ...members.map((member) => page.then(() => received.works.get(member.id)))];
}

async function showPair(a, b) {
  const pair = pairOf(a, b);
  const members = pair?.members ?? [a, b];
  const request = (shown = { keys: {} });
  const subject = subjectOf(idsOf(members));
  const [page, ...works] = await Promise.all(canOpen(a, b) ? loading(members, pair, subject) : []);
  if (shown !== request) return;
  const evidence = html("div", { class: "evidence" });
  const aside = html("aside", { "aria-label": "Evidence and marks" }, evidence, marking(members, pair?.group));
  $("#pair").replaceChildren(pairHeader(members, pair, pair ?? page?.standing), aside);
  shown.keys.w = () => $("#pair").classList.toggle("without-evidence");
  shown.keys.m = () => {
    $("#pair").classList.remove("without-evidence");
    $("textarea", aside).focus();
  };
  if (page && works.every(Boolean)) showComparison(page, evidence);
  else $("#pair").append(canOpen(a, b) ? unloadable() : withoutPage(members));
  document.title = `${members[0].name} and ${members[1].name} · detector`;
}
