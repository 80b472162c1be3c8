// Requests to the local site. Each one that fails throws an Error whose message is a sentence.

const ROOT = new URL(".", document.currentScript.src);
const UNREACHABLE = "detector is no longer running here. Start it again, and keep this tab open until your marks show there.";

const POLL_MILLISECONDS = 250;

const pause = () => new Promise((done) => setTimeout(done, POLL_MILLISECONDS));
const assignmentPath = (name, what) => `assignments/${encodeURIComponent(name)}/${what}`;

function formOf(fields) {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) form.append(name, value);
  }
  return form;
}

/** Resolves to the site's response. A request with a body is a POST. */
async function send(path, body, signal) {
  const options = { method: body ? "POST" : "GET", body, signal, headers: { Accept: "application/json" } };
  const response = await fetch(new URL(path, ROOT), options).catch(() => {
    throw new Error(signal?.aborted ? "Cancelled." : UNREACHABLE);
  });
  if (response.ok) return response;
  const { problem } = await response.json().catch(() => ({ problem: `${response.statusText}.` }));
  throw Object.assign(new Error(problem), { status: response.status });
}

const fetchJson = async (...request) => (await send(...request)).json();

/** Resolves to the latest scan's state once it has ended. `onStep` hears how far it has come. */
async function awaitScan(onStep) {
  let job = await fetchJson("job");
  while (job.state === "running") {
    onStep(...job.step);
    await pause();
    job = await fetchJson("job");
  }
  return job;
}

/** Saves the site's response as a file of that name. */
async function download(name, ...request) {
  const href = URL.createObjectURL(await (await send(...request)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
