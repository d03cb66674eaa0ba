// Usage: node pack-python.mjs PACKAGES OUT
// Fills OUT with all that the worker downloads: Pyodide, and the Python packages in PACKAGES.
// pack_python.py runs inside Pyodide, because bytecode is tied to the version of Python that wrote it.
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [packages, out] = process.argv.slice(2);
mkdirSync(out, { recursive: true });
for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]) {
  copyFileSync(
    new URL(import.meta.resolve(`pyodide/package.json`).replace("package.json", name)),
    join(out, name),
  );
}

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/out", out);
pyodide.mountNodeFS("/fixtures", join(import.meta.dirname, "../../fixtures"));
pyodide.mountNodeFS("/licences", join(import.meta.dirname, "../licences"));
try {
  pyodide.runPython(readFileSync(join(import.meta.dirname, "pack_python.py"), "utf8"));
} catch (error) {
  console.error(error.message); // Left to Node, the report would quote all of Pyodide's minified source.
  process.exitCode = 1;
}
