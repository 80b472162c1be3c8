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

let shown; // the open pair or case: its `members`, `theCase` if it is in one, and its `keys`

/** The pairs that n and p step through: case by case, then the rest; only those of a chosen part. */
function pairsToRead() {
  const all = distinctOf([...casesToRead().flatMap((theCase) => theCase.links), ...pairs]);
  return all.filter((pair) => pair.page && (!viewing.part || flaggedPartsIn([pair]).includes(viewing.part)));
}

/** Opens a pair within the open case, or else within the first case that shows it. */
function openPair(pair) {
  const within = pair.cases.includes(shown.theCase) ? shown.theCase : casesToRead().find((each) => pair.cases.includes(each));
  viewing.inCase = within?.number ?? 0;
  location.replace(addressOf(pair.a, pair.b));
}

const overviewButton = () => html("a", { class: "button", href: `#${currentTab}`, title: "Key: o" }, "← Overview");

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
function pairHeader(members, pair, standing, theCase) {
  const order = pairsToRead();
  const place = order.indexOf(pair);
  const steps = place < 0 ? [] : [order[place - 1], order[place + 1]].map((other) => (other ? () => openPair(other) : null));
  Object.assign(shown.keys, { p: steps[0], n: steps[1] });
  const size = theCase?.members.length;
  return html("header", {},
    overviewButton(),
    html("h1", {}, namesOf(members)),
    standing && [standingTag(standing) ?? tag("not flagged"), soft(`score ${score(standing.score)}`)],
    size > 2 && linkToCase(theCase, `in a case of ${size}`),
    html("span", { id: "matches" }),
    place >= 0 && stepper("pairs", `Pair ${place + 1} of ${order.length}`, "pair", steps, "pn"),
    theCase && caseStepper(theCase));
}

/** What is known of the case that a pair is read in, and which other cases have the pair. */
function caseFacts(pair, theCase) {
  const others = pair.cases.filter((each) => each !== theCase);
  if (!theCase.statements.length && !others.length) return [];
  const where = theCase.parts.length > 0 && ` (${theCase.parts.join(", ")})`;
  return [html("section", { class: "facts" },
    html("h3", {}, `Facts of case ${theCase.number}`, html("span", { class: "name" }, where)),
    factsForPair(theCase).map(statementOf),
    others.length > 0 && html("p", { class: "fact" }, "These two are also in ", caseLinks(others, (each) => `case ${each.number} (${each.parts.join(", ")})`), "."))];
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

/** Says which versions are shown of a pair that a draft flags, and steps to the others. */
function versionNotice(page, isFinal, show) {
  const isSetAside = page.drafts.some((draft) => draft?.isSetAside);
  const final = isSetAside ? "the works without those files" : "the final versions";
  const text = isFinal
    ? `These are ${isSetAside ? "the works without the files that were set aside" : final}. The flag and the score above are not for these.`
    : page.draftNotes.join(" ");
  return html("div", { class: "notice version" }, html("p", {}, text),
    html("button", { onclick: () => show(!isFinal) }, isFinal ? "Show what matched" : `Show ${final}`));
}

function showComparison(page, evidence) {
  const members = [page.a, page.b].map((id) => studentsById.get(id));
  const comparison = comparisonOf(page, members.map((member, side) => page.drafts[side] ?? received.works.get(member.id)));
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
    // The site reads a declared passage from the final files.
    if (!page.drafts[0]) SITE?.showMatch(about, members[0].id, region.places[0]);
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
  $$(".pane > header b").forEach((name, side) => page.drafts[side] && name.after(tag(page.drafts[side].label)));
  // The time of the final hand-in is not a draft's.
  $$(".pane > header").forEach((header, side) => page.drafts[side] && $(".handed-in", header)?.remove());
  // In a case, reading starts in its own parts, though the pair may match more elsewhere.
  const inCase = regions.filter(({ label }) => shown.theCase?.parts.some((part) => label.startsWith(`${part} · `)));
  const first = inCase.includes(regions[page.first - 1]) ? undefined : inCase.toSorted((x, y) => y.tokens - x.tokens)[0];
  if (regions.length) view.choose(first ?? regions[page.first - 1]);
  $(".pane .scroller").focus({ preventScroll: true }); // so that the arrow keys scroll
}

/** Marks go to the pair, or on request to its whole case. `within` limits them to a case's parts. */
function marking(members, theCase, within) {
  const whole = html("input", { type: "checkbox" });
  const subject = () => (whole.checked ? caseSubject(theCase) : pairSubject(members, within));
  const { parts } = subject();
  const limit = parts.length > 0 && html("small", {}, `A mark here is on ${parts.join(", ")} only.`);
  const element = html("div", { class: "marking" }, limit, reviewControls(subject()));
  bindMarkKeys(subject);
  if (theCase?.members.length > 2) {
    whole.onchange = () => $(".review", element).replaceWith(reviewControls(subject()));
    shown.keys.g = () => whole.click();
    element.append(html("label", { title: "Key: g" }, whole, `Mark the whole case of ${theCase.members.length}`));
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

/** `within` is the case from which the pair was opened, if any. `isFinal` passes over any drafts. */
async function showPair(a, b, within, isFinal = false) {
  const pair = pairOf(a, b);
  const members = pair?.members ?? [a, b];
  const theCase = within ?? pair?.cases[0];
  const request = (shown = { keys: {}, theCase, members });
  const subject = subjectOf(idsOf(members));
  const [page, ...works] = await Promise.all(canOpen(a, b) ? loading(members, pair, subject) : []);
  if (shown !== request) return;
  const evidence = html("div", { class: "evidence" });
  const aside = html("aside", { "aria-label": "Evidence and marks" }, evidence, marking(members, theCase, within));
  $("#pair").replaceChildren(pairHeader(members, pair, pair ?? page?.standing, theCase), aside);
  shown.keys.w = () => $("#pair").classList.toggle("without-evidence");
  shown.keys.m = () => {
    $("#pair").classList.remove("without-evidence");
    $("textarea", aside).focus();
  };
  if (page && works.every(Boolean)) showComparison((isFinal && page.final) || page, evidence);
  else $("#pair").append(canOpen(a, b) ? unloadable() : withoutPage(members));
  if (page?.final) $("#pair .works")?.prepend(versionNotice(page, isFinal, (final) => showPair(a, b, within, final)));
  if (theCase) evidence.prepend(...caseFacts(pair, theCase));
  document.title = `${members[0].name} and ${members[1].name} · detector`;
}
