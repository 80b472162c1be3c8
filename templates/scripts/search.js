// What a search asks for: people, states such as "unmarked", a case's number, or any other words.

const STATES = new Set([
  ...DATA.gravestFirst, "unmarked", "recheck", "flagged", "strong", "moderate", "new", "changed", "uncompared", "outside", "past",
  "question", "signature",
]);

/** As a name is typed on a keyboard that lacks its letters. */
const plainly = (text) => folded(text).replace(/[^\0-\x7f]/g, (letter) => DATA.plainLetters[letter] ?? letter);
const termsIn = (text) => plainly(text).replace(/['’]/g, "").split(/[^\p{L}\p{N}]+/u).filter(Boolean);

function namingOf(student) {
  if (!student.naming) {
    const names = [student.name, ...student.spellings].map(termsIn);
    const words = [...names.flat(), ...termsIn(`${student.id} ${student.number} ${student.email}`)];
    // Run together in either order, as Canvas and logins have them.
    const runOn = names.flatMap((own) => [own.join(""), [own.at(-1), ...own.slice(0, -1)].join("")]);
    student.naming = { words, text: [...words, ...runOn].join(" ") };
  }
  return student.naming;
}

const isNamedBy = (student, term) => namingOf(student).text.includes(term);

/** The best kind of match that anyone has, so that "Lee" finds no Kathleen while there is a Lee. */
function peopleCalled(terms) {
  const possible = terms.length ? students.filter((student) => terms.every((term) => isNamedBy(student, term))) : [];
  const tests = [(word, term) => word === term, (word, term) => word.startsWith(term)];
  const tiers = tests.map((test) =>
    possible.filter((student) => terms.every((term) => namingOf(student).words.some((word) => test(word, term)))));
  return tiers.find((tier) => tier.length) ?? possible;
}

function parseQuery(query) {
  const text = query.trim().replace(/\bnot compared\b/i, "uncompared");
  const theCase = cases[Number(/^(?:case|question) (\d+)$/i.exec(text)?.[1]) - 1];
  const all = termsIn(text);
  const [states, terms] = [all.filter((term) => STATES.has(term)), all.filter((term) => !STATES.has(term))];
  const byId = studentsById.get(text) ?? studentsById.get(text.replace(/ flagged$/, ""));
  const everyWord = studentsById.has(text) ? [byId] : peopleCalled(all);
  // Ana Strong is a person. A state by itself is only that, so that it finds what was counted.
  if (states.length && terms.length && everyWord.length) return { people: new Set(everyWord), states: [], terms: [] };
  if (byId && terms.length) return { people: new Set([byId]), states: text === byId.id ? [] : ["flagged"], terms: [] };
  const named = (student) => states.every((state) => namingOf(student).words.includes(state));
  const people = terms.length ? peopleCalled(terms) : everyWord.filter(named);
  return { people: new Set(people), states, terms, theCase };
}

function answers(list, item, { people, states, terms, theCase }) {
  const members = list.membersOf(item);
  if (theCase) return item.kind ? item === theCase : members.every((member) => member.cases.includes(theCase));
  if (states.length) {
    const own = list.statesOf(item);
    if (!states.every((state) => own.includes(state))) return false;
    if (!terms.length) return true;
  }
  if (members.some((member) => people.has(member))) return true;
  if (!terms.length) return !people.size;
  const text = termsIn(list.wordsOf(item)).join(" ");
  // Words that are one person's name are not shared out among several members.
  return terms.every((term) => text.includes(term) || (!people.size && members.some((member) => isNamedBy(member, term))));
}
