import { defineConfig } from "vite";
import { staticSite } from "./tools/static-site.ts";

const packed = process.env.PACKED_PYTHON;
if (!packed) throw new Error("Build the page with: python run.py web");

export default defineConfig({
  base: "./",
  plugins: [staticSite(packed)],
  worker: { format: "es" },
  build: {
    target: "es2022",
    modulePreload: false,
    assetsInlineLimit: 0,
    license: { fileName: "licences.txt" },
    rolldownOptions: {
      input: { page: "index.html", sw: "src/workers/service.ts" },
      output: { entryFileNames: ({ name }) => (name === "sw" ? "sw.js" : "assets/[name]-[hash].js") },
    },
  },
});
