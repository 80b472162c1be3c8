// How to get a case file: a command to copy, or a button where a site can make it.

const LONGEST_IN_NAME = 40;

/** Students choose their files' names, and this goes into a shell. */
function quoted(word) {
  if (/^[\p{L}\p{N}_./:-]+$/u.test(word)) return word;
  if (/^[\p{L}\p{N}_./:,()' -]+$/u.test(word)) return `"${word}"`;
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** A local report may have been moved. Over HTTP its address says nothing of where it lies. */
function reportFolder() {
  if (location.protocol !== "file:") return DATA.folder;
  const { host, pathname } = new URL(".", location);
  return (host && `//${host}`) + decodeURIComponent(pathname).replace(/^\/(\w:)/, "$1").slice(0, -1);
}

function caseButton(members) {
  const problem = html("span", { class: "warning", role: "status" });
  const button = html("button", {}, "Case file");
  button.onclick = async () => {
    button.disabled = true;
    problem.textContent = "";
    await SITE.downloadCase(idsOf(members)).catch((error) => (problem.textContent = error.message));
    button.disabled = false;
  };
  return html("div", { class: "command case-button" }, button, problem);
}

function caseCommand(members) {
  if (SITE) return caseButton(members);
  const ids = idsOf(members).map(quoted).join(" ");
  const isLikeOption = members.some((member) => member.id.startsWith("-"));
  // Each case has a name of its own, and goes into the report's folder, which no scan reads.
  const named = members.slice(0, 2).map(({ id }) => id.replace(/[^\p{L}\p{N}-]+/gu, "_").slice(0, LONGEST_IN_NAME));
  const output = `-o ${quoted(`${reportFolder()}/case-${named.join("-")}${members.length > 2 ? "-and-others" : ""}.html`)}`;
  const text = `detector case ${quoted(reportFolder())} ${isLikeOption ? `${output} -- ${ids}` : `${ids} ${output}`}`;
  const code = html("code", {}, text);
  const copy = html("button", {}, "Copy");
  copy.onclick = () => {
    getSelection().selectAllChildren(code);
    if (document.execCommand("copy")) copy.textContent = "Copied";
  };
  return html("div", { class: "command" }, code, copy);
}
