// Stands in for the server in the app as one file: it runs the worker, and holds the campaign's folder for it.
// A worker may not touch a picked folder from file://, and may die, so the files stay on this side.
// The folder's handle is not remembered, since every page that is opened from the disk shares one store with this one.

/**
 * @typedef {object} Folder
 * @property {(skipped: string) => Promise<[string, number, number][]>} list
 * @property {(path: string) => Promise<Uint8Array>} read
 * @property {(path: string, data: Uint8Array<ArrayBuffer>, modified: number) => Promise<unknown>} write
 * @property {(path: string) => Promise<unknown>} remove
 */

// Python refuses a folder well before it has this many files, so there is no use in listing more.
const MOST_LISTED = 25000;

/** @returns {Folder} */
function folderInMemory() {
  /** @type {Map<string, {data: Uint8Array, modified: number}>} */
  const files = new Map();
  return {
    list: async (skipped) =>
      [...files]
        .filter(([path]) => !path.split("/").includes(skipped))
        .map(([path, { data, modified }]) => [path, data.length, modified]),
    read: async (path) => files.get(path)?.data ?? Promise.reject(new DOMException(path, "NotFoundError")),
    write: async (path, data, modified) => files.set(path, { data, modified }),
    remove: async (path) => files.delete(path),
  };
}

/** @param {unknown} error */
function unlessNotFound(error) {
  if (/** @type {Error} */ (error).name !== "NotFoundError") throw error;
}

/** @type {(root: FileSystemDirectoryHandle) => Folder} */
function pickedFolder(root) {
  /** @type {(path: string, create?: boolean) => Promise<[FileSystemDirectoryHandle, string]>} */
  async function locate(path, create = false) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
    return [folder, names[names.length - 1]];
  }
  return {
    async list(skipped) {
      /** @type {[string, number, number][]} */
      const found = [];
      /** @type {[string, FileSystemDirectoryHandle][]} */
      const folders = [["", root]];
      for (const [above, folder] of folders) {
        for await (const [name, entry] of folder) {
          if (found.length > MOST_LISTED) return found;
          if (entry.kind === "directory") {
            if (name !== skipped && !name.startsWith(".")) folders.push([`${above}${name}/`, entry]);
          } else {
            const file = await entry.getFile().catch(unlessNotFound);
            if (file) found.push([above + name, file.size, file.lastModified]);
          }
        }
      }
      return found;
    },
    async read(path) {
      const [folder, name] = await locate(path);
      return new Uint8Array(await (await (await folder.getFileHandle(name)).getFile()).arrayBuffer());
    },
    // The browser replaces a file in one step, but makes a new one empty first. So that gets its name only when whole.
    async write(path, data) {
      const [folder, name] = await locate(path, true);
      const existing = await folder.getFileHandle(name).catch(unlessNotFound);
      const file = existing ?? (await folder.getFileHandle(`.xlrules-0-${newId().slice(0, 8)}.tmp`, { create: true }));
      const stream = await file.createWritable();
      await stream.write(data);
      await stream.close();
      if (!existing) await /** @type {any} */ (file).move(name);
    },
    async remove(path) {
      const [folder, name] = await locate(path);
      await folder.removeEntry(name);
    },
  };
}

const newId = () => [...crypto.getRandomValues(new Uint8Array(8))].map((n) => n.toString(16).padStart(2, "0")).join("");
/** @type {Map<string, Folder>} */
const folders = new Map();
/** @type {(options: object) => Promise<FileSystemDirectoryHandle>} */
const pickFolder = (options) => /** @type {any} */ (window).showDirectoryPicker(options);

const spoken = [localStorage.getItem("xlrules-lang"), ...navigator.languages].map((each) => each?.slice(0, 2));
const state = {
  lang: spoken.find((each) => each === "es" || each === "en") ?? "en",
  can_open_folders: "showDirectoryPicker" in window,
  whereabouts: { id: "", is_unsaved: false },
};

/** @param {string} id */
const textOf = (id) => document.getElementById(id)?.textContent ?? "";

/** @param {string} name */
function unpack(name) {
  const bytes = /** @type {any} */ (Uint8Array).fromBase64(textOf(`packed-${name}`));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// From file://, Chromium refuses a module worker that is a blob. So a tiny one imports the blob.
const LOADER = `onmessage = async ({ data, ports: [port] }) => {
  await import(URL.createObjectURL(new Blob(data, { type: "text/javascript" }))).catch(reportError);
  port.postMessage(0);
}`;

/** Starts Python, and gives the function that calls it. A call is rejected if the worker dies. */
async function startWorker() {
  const [script, wasm, stdlib, packages] = await Promise.all(["script", "wasm", "stdlib", "packages"].map(unpack));
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(LOADER)}`, { type: "module" });
  /** @type {Promise<never>} */
  const death = new Promise((_, reject) => {
    worker.onerror = (event) => {
      worker.terminate();
      reject(new Error(event.message));
    };
  });
  worker.onmessage = async ({ data: [id, action, ...call], ports: [port] }) => {
    if (!folders.has(id)) folders.set(id, folderInMemory());
    try {
      port.postMessage({ value: await /** @type {any} */ (folders.get(id))[action](...call) });
    } catch (error) {
      port.postMessage({ error: /** @type {Error} */ (error).name });
    }
  };
  /** @type {(...message: unknown[]) => Promise<any>} */
  const call = (...message) => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(message, [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => resolve(data);
      death.catch(reject);
    });
  };
  await call(script);
  await call("start", { wasm, stdlib, packages }, JSON.stringify(state));
  document.documentElement.classList.add("started");
  return call;
}

let started = startWorker();
let cannotStart = false;
let writes = 0;

/** @type {(path: string, form?: FormData) => Promise<Response>} */
async function askPython(path, form) {
  const encoded = new Response(form);
  const request = [path, encoded.headers.get("Content-Type") ?? "", await encoded.arrayBuffer()];
  const call = await started;
  const [status, headers, body, told] = await call("answer", ...request, false).catch(async () => {
    started = startWorker();
    return (await started)("answer", ...request, true);
  });
  const former = state.whereabouts.id;
  Object.assign(state, JSON.parse(told));
  if (former !== state.whereabouts.id) folders.delete(former);
  localStorage.setItem("xlrules-lang", state.lang);
  return new Response(status === 204 ? null : body, { status, headers });
}

/** Shows the browser's dialog, and adds the folder to the form. Tells whether the GM went through with it. */
async function pick(/** @type {FormData} */ form) {
  try {
    const handle = await pickFolder({ id: "xlrules", mode: "readwrite" });
    const id = newId();
    folders.set(id, pickedFolder(handle));
    form.set("id", id);
    form.set("name", handle.name);
    return true;
  } catch (error) {
    return /** @type {Error} */ (error).name !== "AbortError";
  }
}

/** With no campaign there is only Start, which was drawn beforehand so that it need not wait for Python. */
function withoutPython(/** @type {string} */ path) {
  if (path.startsWith("/pulse")) return new Response(null, { status: 204 });
  if (path !== "/start") return Response.json({ go: "/start" });
  const pages = JSON.parse(textOf("first-pages"));
  return new Response(pages[`${state.lang}-${state.can_open_folders ? "folders" : "zips"}`]);
}

/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/** @type {(address: string, options: {body?: FormData}) => Promise<Response>} */
async function answerInThePage(address, { body }) {
  const path = address.slice(1);
  if (cannotStart) throw new Error("Python did not start");
  if (path === "/leave") return new Response(null, { status: 204 });
  if (!body && !state.whereabouts.id) return withoutPython(path);
  if (body && path === "/start/pick" && !(await pick(body))) return Response.json({});
  // One at a time, since Python lets another request in whenever it waits for a file.
  const answer = turn.then(() => askPython(path, body));
  const weight = path === "/apply" ? 1 : 0;
  writes += weight;
  turn = answer.catch(() => {}).then(() => (writes -= weight));
  return answer;
}

Object.assign(globalThis, { answerInThePage });
started.catch(() => {
  cannotStart = true;
  document.getElementById("ended")?.removeAttribute("hidden");
});
addEventListener("beforeunload", (event) => {
  if (writes || state.whereabouts.is_unsaved) event.preventDefault();
});
