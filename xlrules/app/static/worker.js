// The worker of the app as one file. It passes the page's requests to app/onefile/station.py, and that one's back.
// app/onefile/bundle.py puts the texts of Pyodide before it, as `globalThis.pyodide`.

/** @param {string} text */
const importText = (text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));

/** Starts Pyodide from the parts that the file carries, with no request to the network.
 * @type {(parts: {wasm: ArrayBuffer, stdlib: ArrayBuffer, packages: ArrayBuffer}) => Promise<any>} */
async function startPython({ wasm, stdlib, packages }) {
  // Pyodide takes these two only by fetching them.
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  const { pyodide } = /** @type {any} */ (globalThis);
  const [loader, engine] = await Promise.all([pyodide.loader, pyodide.engine].map(importText));
  const python = await loader.loadPyodide({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: engine.default,
    lockFileContents: pyodide.lock,
  });
  const packed = python.toPy(new Uint8Array(packages));
  const zip = python.pyimport("lzma").decompress(packed);
  python.unpackArchive(zip.toJs(), "zip", { extractDir: python.pyimport("site").getsitepackages()[0] });
  packed.destroy();
  zip.destroy();
  return python;
}

/** @type {any} */
let python;
/** @type {any} */
let station;

/** @type {(...call: any[]) => Promise<unknown>} */
function askPage(...call) {
  const { port1, port2 } = new MessageChannel();
  postMessage(
    call.map((each) => each?.toJs?.() ?? each),
    { transfer: [port2] },
  );
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(python.toPy(data));
  });
}

/** @type {Record<string, (...call: any[]) => Promise<unknown>>} */
const CALLS = {
  async start(parts, state) {
    python = await startPython(parts);
    python.pyimport("gc").set_threshold(1_000_000); // as the command line does
    station = python.pyimport("xlrules.app.onefile.station").Station(askPage, "/xlrules", state);
  },
  async answer(path, type, body, hasKilledAWorker) {
    const bytes = python.toPy(new Uint8Array(body));
    const answer = await station.answer(path, type, bytes, hasKilledAWorker);
    try {
      return answer.toJs();
    } finally {
      answer.destroy();
      bytes.destroy();
    }
  },
};

self.onmessage = async ({ data: [name, ...call], ports: [port] }) => port.postMessage(await CALLS[name](...call));
// The app answers its own errors, so whatever comes this far has broken Python. The page then starts another worker.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
