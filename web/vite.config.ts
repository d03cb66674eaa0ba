import { defineConfig } from "vite";
import { staticSite } from "./tools/static-site.ts";

const packed = process.env.PACKED_PYTHON;
if (!packed) throw new Error("Build the page with: python run.py web");

export default defineConfig({
  base: "./",
  plugins: [staticSite(packed)],
  worker: { format: "es" },
  build: {
    target: ["chrome113", "firefox121", "safari16.4", "ios16.4"], // As index.html says.
    modulePreload: false,
    assetsInlineLimit: 0,
    license: { fileName: "licences.txt" },
    rolldownOptions: {
      input: { page: "index.html", sw: "src/workers/service.ts" },
      output: { entryFileNames: ({ name }) => (name === "sw" ? "sw.js" : "assets/[name]-[hash].js") },
    },
  },
});
