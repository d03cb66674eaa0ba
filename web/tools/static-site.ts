// A Vite plugin that adds Python to the build, and tells the service worker which files to keep.
import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { Plugin } from "vite";

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll(sep, "/"))
    .sort();
}

function hashOf(folder: string, names: string[]): string {
  const hash = createHash("sha256");
  for (const name of names) hash.update(name).update(readFileSync(join(folder, name)));
  return hash.digest("hex").slice(0, 12);
}

/** `packed` is the folder that pack-python.mjs filled. */
export function staticSite(packed: string): Plugin {
  // Every file in assets/ is named after its content, so a new release downloads only what changed.
  const names = filesIn(packed).filter((name) => name !== "licences.txt");
  const pyodide = names.filter((name) => name.startsWith("pyodide"));
  const pathOf = (name: string) =>
    pyodide.includes(name)
      ? `pyodide-${hashOf(packed, pyodide)}/${name}`
      : `${hashOf(packed, [name])}-${name}`;
  const described = names.map((name) => [
    name,
    { path: pathOf(name), size: statSync(join(packed, name)).size },
  ]);

  return {
    name: "static-site",
    config: () => ({ define: { PYTHON_FILES: JSON.stringify(Object.fromEntries(described)) } }),
    generateBundle() {
      for (const name of names) {
        this.emitFile({
          type: "asset",
          fileName: `assets/${pathOf(name)}`,
          source: readFileSync(join(packed, name)),
        });
      }
    },
    writeBundle({ dir = "" }) {
      appendFileSync(join(dir, "licences.txt"), readFileSync(join(packed, "licences.txt")));
      const files = filesIn(dir).filter((name) => name !== "sw.js");
      const release = JSON.stringify({ id: hashOf(dir, files), files });
      const worker = join(dir, "sw.js");
      writeFileSync(worker, `const RELEASE = ${release};\n${readFileSync(worker, "utf8")}`);
    },
  };
}
