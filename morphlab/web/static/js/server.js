// Requests to the server. A failure is an Error with a `status`, and a message that is fit to show.

export const STOPPED =
  "The workbench has stopped. Every saved edit is safe. Start it again, and go on in the page that it opens.";

const failure = (message, status) => Object.assign(new Error(message), { status });

async function request(method, path, { query, body } = {}) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(`api/${path}${query ? `?${new URLSearchParams(query)}` : ""}`, {
    method,
    body: isJson ? JSON.stringify(body) : body,
    headers: { "Content-Type": isJson ? "application/json" : "application/octet-stream" },
  }).catch(() => null);
  if (!response || response.status === 403) throw failure(STOPPED, "stopped");
  if (response.ok) return response;
  const { message } = await response.json().catch(() => ({}));
  throw failure(message ?? "The workbench failed at that. Its terminal has the details.", response.status);
}

const json = async (...parts) => (await request(...parts)).json();

export const get = (path, query) => json("GET", path, { query });
export const post = (path, body, query) => json("POST", path, { body, query });
export const remove = (path, query) => json("DELETE", path, { query });

/** Send a file. Its size is checked here too, since a browser hides a refusal that comes in mid-upload. */
export async function upload(path, file, query = {}) {
  const { maxUpload } = await get("project");
  if (file.size > maxUpload) throw failure(`A file may have up to ${maxUpload >> 20} MB. Divide it.`, 413);
  const content = await file.arrayBuffer().catch(() => {
    throw failure(`${file.name} cannot be read, or has changed. Choose it again.`, 400);
  });
  return post(path, new Blob([content]), { name: file.name, ...query });
}

/** Have the browser save the file that the server answers with. */
export async function download(path, query, body) {
  const response = await request(body ? "POST" : "GET", path, { query, body });
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
