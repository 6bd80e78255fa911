// Starts Pyodide inside the worker from the parts that the file carries, with no request to the network.
// app/onefile/bundle.py puts PYODIDE before it.

/** @param {string} text */
const importText = (text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));

/** @type {(parts: {wasm: ArrayBuffer, stdlib: ArrayBuffer, packages: ArrayBuffer}) => Promise<any>} */
async function startPython({ wasm, stdlib, packages }) {
  // Pyodide takes these two only by fetching them.
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  const [loader, engine] = await Promise.all([PYODIDE.loader, PYODIDE.engine].map(importText));
  const python = await loader.loadPyodide({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: engine.default,
    lockFileContents: PYODIDE.lock,
  });
  const packed = python.toPy(new Uint8Array(packages));
  const zip = python.pyimport("lzma").decompress(packed);
  python.unpackArchive(zip.toJs(), "zip", { extractDir: python.pyimport("site").getsitepackages()[0] });
  packed.destroy();
  zip.destroy();
  return python;
}
