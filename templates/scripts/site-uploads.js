// From what was dropped or chosen to uploads. An item is one file or folder: its name, and its
// files as [path, File], where each path begins with that name.

const PACKED = /(\.tar)?\.(zip|tar|gz|tgz|bz2|tbz2?|xz|txz|rar|7z)$/i;

/** Resolves to every file at or under a dropped entry. */
async function filesUnder(entry, path) {
  if (entry.isFile) return [[path, await new Promise((...ends) => entry.file(...ends))]];
  const reader = entry.createReader();
  const files = [];
  // A browser lists a folder a hundred entries at a time.
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const inner of some) files.push(await filesUnder(inner, `${path}/${inner.name}`));
  }
  return files.flat();
}

async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.length) return chosenFiles({ files });
  return (await Promise.all(entries.map((entry) => filesUnder(entry, entry.name)))).flat();
}

const chosenFiles = ({ files }) => [...files].map((file) => [file.webkitRelativePath || file.name, file]);

/** Returns the files as items. Loose files that come together are one folder. */
function itemsOf(files) {
  const groups = Map.groupBy(files, ([path]) => path.split("/")[0]);
  const items = [...groups].map(([name, own]) => ({ name, files: own }));
  const loose = items.filter(({ name, files: [[path]] }) => path === name && !PACKED.test(name));
  if (loose.length < 2) return items;
  const name = `${loose[0].name} and ${items.length - 1} more`;
  return [{ name, files: files.map(([path, file]) => [`${name}/${path}`, file]), isUnnamed: true }];
}

const isOneFile = (item) => item.files[0][0] === item.name;
const extensionOf = (item) => (isOneFile(item) && item.name.match(PACKED)?.[0]) || "";
const isPlainFile = (item) => isOneFile(item) && !extensionOf(item);

/** Resolves to the item under the assignment's name. A platform calls every download "submissions". */
async function askAssignmentName(item) {
  if (isPlainFile(item)) return item; // the site will say why it is no assignment
  const extension = extensionOf(item);
  const answer = await askUser({
    title: "What is this assignment called?",
    text: `${item.name} will be copied into the term's folder.`,
    value: item.isUnnamed ? "" : item.name.slice(0, item.name.length - extension.length),
    choices: { add: "Add" },
  });
  return answer && { ...item, name: answer.text + extension };
}

/** Resolves to the item with its student's name, which is empty if it holds several students. */
async function askWhoseLateWork(item) {
  const title = `Whose work is ${item.name}?`;
  if (!isPlainFile(item)) {
    const text = "In a download, or in the work of several, each student has a file or folder with their name.";
    const kind = await askUser({ title, text, choices: { one: "One student's", several: "A download, or several students'" } });
    if (kind?.choice !== "one") return kind && item;
  }
  const text = "Give the name or id that this student has in the other assignments.";
  const answer = await askUser({ title, text, value: "", choices: { add: "Add" } });
  return answer && { ...item, student: answer.text };
}

/** Resolves to what the site should do about an upload whose place is taken, if anything. */
async function askIfTaken(problem, key) {
  const mayKeepBoth = ["starter", "past", "outside"].includes(key);
  const advice = key ? "" : " To add students to it, use Late work on its page.";
  const answer = await askUser({
    title: "Replace it?",
    text: `${problem}${advice} No file is deleted if you replace it.`,
    choices: mayKeepBoth ? { replace: "Replace", keep_both: "Keep both" } : { replace: "Replace" },
  });
  return answer?.choice;
}

/** Sends one item. Resolves to the site's answer, or to nothing if the user thought better of it. */
async function upload(item, key, signal) {
  const content = new Blob(item.files.map(([, file]) => file));
  if (content.size > DATA.mostBytes || item.files.length > DATA.mostFiles) throw new Error(DATA.tooLarge);
  await send(`room/${content.size}`);
  const listing = JSON.stringify(item.files.map(([path, file]) => [path.toWellFormed(), file.size]));
  const form = formOf({ assignment: DATA.assignment, key, name: item.name, student: item.student ?? "", listing, content });
  try {
    return await fetchJson("uploads", form, signal);
  } catch (error) {
    if (error.status !== 409) throw error;
    const choice = await askIfTaken(error.message, key);
    if (!choice) return undefined;
    form.append("if_taken", choice);
    return fetchJson("uploads", form, signal);
  }
}
