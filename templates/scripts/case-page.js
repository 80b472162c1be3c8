// A case's own screen: its facts, its members, and the text that they share.
// A case of two has none: it is read on its pair's page, which shows the same facts.

const MOST_LINKS_IN_ROW = 12;

const kindTag = ({ kind }) => (kind === "question" ? tag("question", "question") : tag(kind, `flagged ${kind}`));
const caseTitle = (theCase) => `${theCase.isQuestion ? "Question" : "Case"} ${theCase.number}`;

/** A bar for each version in a student's record, as high as its percentage of the shared work. */
function growthChart(percents) {
  const bars = percents.map((percent) => {
    const bar = html("i", {});
    bar.style.height = `${percent}%`;
    return bar;
  });
  return html("span", { class: "growth", "aria-hidden": "true" }, bars);
}

/** One of a case's facts, from report/case_facts.py, with its chart or the line that it quotes. */
const statementOf = ([kind, text, quote, percents]) =>
  html("p", { class: `fact ${kind}` }, percents.length > 0 && growthChart(percents), text,
    quote && [" ", html("q", {}, html("bdi", {}, quote))]);

const isOnTimeline = ([kind]) => kind === "first" || kind === "timeline";

/** The facts that a pair's page shows. A larger case has each member's record on its own screen. */
const factsForPair = ({ members, statements }) => statements.filter(([kind]) => members.length === 2 || kind !== "timeline");

function caseStepper(theCase) {
  const among = casesToRead().includes(theCase) ? casesToRead() : cases;
  const place = among.indexOf(theCase);
  const steps = [among[place - 1], among[place + 1]].map((other) => (other ? () => location.replace(addressOfCase(other)) : null));
  Object.assign(shown.keys, { P: steps[0], N: steps[1] });
  return stepper("cases-stepper", `${caseTitle(theCase)} of ${cases.length}`, "case", steps, "PN");
}

/** A link's score in a case's parts, where the case has any. */
function scoreInCase(theCase, pair) {
  const scores = pair.parts.filter((part) => part.flagged && theCase.parts.includes(part.name)).map((part) => part.score);
  return scores.length ? Math.max(...scores) : pair.score;
}

/** The links on a member's row: all of them, but in a leak only the one that shows their closeness. */
function linksInRow(theCase, member) {
  const [centre] = theCase.members;
  const own = linksOfMember(theCase, member);
  if (!theCase.isLeak) return own.slice(0, MOST_LINKS_IN_ROW);
  return member === centre ? [] : [own.find((pair) => pair.members.includes(centre)) ?? own[0]].filter(Boolean);
}

function closenessOf(theCase, member) {
  if (theCase.isLeak && member === theCase.members[0]) return soft("The work shown here");
  return linksInRow(theCase, member).map((pair) =>
    html("span", { class: "tie" }, linkTo(pair.a, pair.b, `${score(scoreInCase(theCase, pair))} with `, nameOf(otherSide(pair, member)))));
}

function takeOutButton(theCase, member) {
  const button = html("button", { class: "take-out live" });
  button.onclick = once(() => (isTakenOut(theCase, member) ? putBack : takeOut)(theCase, member));
  button.refresh = () => {
    button.textContent = isTakenOut(theCase, member) ? "Put back" : "Take out";
    button.ariaLabel = `${button.textContent}: ${member.name}`;
  };
  button.refresh();
  return button;
}

function memberTable(theCase) {
  const hasTimes = theCase.members.some((member) => member.handedIn);
  const hasTies = (member) => theCase.members.length > 1 && tiesOf(theCase, member).length > 0;
  const titles = ["Student", !theCase.isQuestion && "Score, and with whom", hasTimes && "Handed in", "Decision", " "];
  const rows = theCase.members.map((member) =>
    html("tr", { class: "member" },
      html("th", { scope: "row" }, nameOf(member), newsTags([member], [])),
      !theCase.isQuestion && html("td", {}, closenessOf(theCase, member)),
      hasTimes && html("td", { class: "when" }, member.handedIn),
      html("td", { class: "decision" }, live(() => stateTags(memberState(theCase, member), []))),
      html("td", {}, hasTies(member) && takeOutButton(theCase, member))));
  return [
    html("table", { class: "members plain" },
      html("thead", {}, html("tr", {}, titles.map((title) => title && html("th", {}, title)))), html("tbody", {}, rows)),
    hasTimes && html("small", {}, "Who handed in first does not show who wrote it."),
  ];
}

/** The text that a question asks about, as its first holder has it. */
function questionText({ shared, members }) {
  const lines = shared.text.split("\n").map((line) => html("div", { class: "line" }, line));
  return [html("h2", {}, "The shared text, as ", nameOf(members[0]), " has it"),
    html("div", { class: "file-name" }, html("b", {}, shared.files.join(", "))), html("div", { class: "code unnumbered" }, lines)];
}

/** The answer of a case's first member to its parts, or that member's whole work. */
function solutionText({ members, solution }, work) {
  const sheets = work.files.map((file) => sheetOf(file, ""));
  const spans = solution.length ? solution : work.files.map((file, place) => [place, 0, [...file.text].length]);
  const stretches = spans.map(([file, start, end]) => {
    const sheet = sheets[file];
    const [first, last] = [lineAt(sheet, sheet.unit(start)), lineAt(sheet, sheet.unit(end) - 1)];
    return html("section", codeAttributes(sheet),
      html("div", { class: "file-name" }, html("b", {}, sheet.path)), paintLines(sheet, first, last + 1, []));
  });
  return [html("h2", {}, "The work of ", nameOf(members[0]), work.label ? ` (${work.label})` : "", ", which is closest to the others"),
    html("small", {}, "That does not show who wrote it first. A score opens two works side by side."), ...stretches];
}

function caseAdvice(theCase) {
  if (theCase.isQuestion) return "No one is flagged for this. If the class was given the text, dismiss it. If it was copied, confirm it: each holder is then confirmed in decisions.csv.";
  return "A mark here counts for the pairs that are listed below, and not for anyone whom you take out.";
}

async function showCase(theCase) {
  const { members, best } = theCase;
  if (members.length === 2 && best) return showPair(best.a, best.b, theCase);
  const request = (shown = { keys: {}, theCase, members });
  const work = !theCase.isQuestion && (theCase.draft ?? await fetched(received.works, members[0].id, members[0].file));
  if (shown !== request) return;
  const subject = caseSubject(theCase);
  const controls = reviewControls(subject);
  bindMarkKeys(() => subject);
  shown.keys.m = () => $("textarea", controls).focus();
  const header = html("header", {}, overviewButton(), html("h1", {}, namesOf(members)), kindTag(theCase),
    soft(theCase.parts.join(", ")), html("span", { id: "matches" }), caseStepper(theCase));
  shown.keys.n = best?.page ? () => openPair(best) : shown.keys.N;
  const timeline = theCase.statements.filter(isOnTimeline).map(statementOf);
  const about = html("div", { class: "case-about" },
    html("section", { class: "facts" }, theCase.statements.filter((each) => !isOnTimeline(each)).map(statementOf),
      best && html("p", { class: "fact" }, "Closest pair: ", linkTo(best.a, best.b, namesOf(best.members)), ". ", best.reason)),
    html("section", {}, html("p", { class: "soft" }, caseAdvice(theCase)), controls),
    html("section", {}, html("h2", {}, count(members.length, theCase.isQuestion ? "holder" : "member")), memberTable(theCase)),
    timeline.length > 0 && html("section", { id: "timeline" }, html("h2", {}, "Who had it first"), timeline),
    !theCase.isQuestion && html("section", {}, html("h2", {}, "A file for a panel"), live(() => [panelFileOf(theCase)], "div")));
  const text = theCase.isQuestion ? questionText(theCase) : work ? solutionText(theCase, work) : unloadable();
  $("#pair").replaceChildren(header, html("div", { class: "case" }, about, html("div", { class: "case-text", tabindex: 0 }, text)));
  document.title = `${caseTitle(theCase)} · ${overviewTitle}`;
}

/** How to get a file on a case's members, without any whose links are all dismissed. */
function panelFileOf(theCase) {
  const isIn = (member) => linksOfMember(theCase, member).some((pair) => decisionInCase(theCase, pair).decision !== "dismissed");
  const members = theCase.members.filter(isIn);
  return members.length > 1 ? caseCommand(members) : soft("Every pair in this case is dismissed.");
}
