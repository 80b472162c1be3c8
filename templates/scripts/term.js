// In an assignment's report: the way back to its course, and through a term case's evidence.
// The course's page hands the case over in the address, as ?term=JSON, since files share nothing else.

const SAVING_POLL_MILLISECONDS = 50;

/** Returns an address as a URL; throws if it leads away from where this report lies. */
function nearbyUrl(address, base) {
  const url = new URL(address, base);
  if (url.protocol !== location.protocol || url.host !== location.host) throw new Error("not nearby");
  return url;
}

/** Returns the term case that this report was opened for, or nothing if there is none. */
function readTermCase() {
  try {
    const { course, number, steps } = JSON.parse(new URLSearchParams(location.search).get("term"));
    const home = nearbyUrl(`#case/${Number(number)}`, nearbyUrl(course, location));
    const stops = steps.map(([assignment, names, address]) => {
      const url = nearbyUrl(address, home);
      url.search = location.search;
      return { assignment: String(assignment), names: String(names), url };
    });
    return { number: Number(number), home, stops };
  } catch {
    return undefined; // opened by itself, or the address was cut short
  }
}

/** Goes to an address as soon as the site has stored the latest mark. */
function goWhenSaved(url) {
  if (report.isSaving()) setTimeout(goWhenSaved, SAVING_POLL_MILLISECONDS, url);
  else location.assign(url);
}

/** Adds a bar with a term case's steps, and makes t and T go to the next and the previous. */
function followTermCase({ number, home, stops }) {
  const isHere = ({ url }) => url.pathname === location.pathname;
  const hasOnePair = stops.every(({ names }) => names === stops[0].names);
  const links = stops.map(({ assignment, names, url }) =>
    html("a", { href: url, class: "button", style: "padding-block: 1px", title: names }, html("bdi", {}, assignment)));
  const who = html("bdi");
  const next = html("button", { id: "next-step", class: "primary", style: "margin-left: auto; padding-block: 1px" });
  let place = stops.findIndex(isHere);

  function showPlace() {
    const found = stops.findIndex((stop) => isHere(stop) && stop.url.hash === location.hash);
    if (found >= 0) place = found;
    links.forEach((link, n) => {
      link.ariaCurrent = n === place ? "step" : null;
      link.classList.toggle("primary", n === place);
    });
    who.textContent = hasOnePair ? "" : stops[place]?.names ?? "";
    next.textContent = `${stops[place + 1] ? `Next: ${stops[place + 1].assignment}` : "Back to the queue"} (t)`;
  }

  const step = (by) => goWhenSaved(stops[place + by]?.url ?? home);
  next.onclick = () => step(1);
  report.addBar(html("nav", { id: "term-case", "aria-label": "This case in the term" },
    html("a", { href: home }, `Case ${number} of the term`), links, who, next));
  report.bindKey("t", () => step(1), "the term case's next evidence");
  report.bindKey("T", () => step(-1), "its previous evidence");
  addEventListener("hashchange", showPlace);
  showPlace();
}

const termCase = readTermCase();
if (termCase) followTermCase(termCase);
if (termCase || DATA.isInCourse) {
  $(".bar .assignment").after(html("a", { id: "course", class: "button", href: termCase?.home ?? "../index.html" }, "The term’s cases"));
}
