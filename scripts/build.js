import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

// Tests and benchmarks name another program to build in the same way.
const [entry = "src/cli/main.ts", outdir = "dist"] = process.argv.slice(2);

// One bundle, split at each dynamic import, so that a command loads only what it uses.
rmSync(join(outdir, "chunks"), { recursive: true, force: true });
await build({
  entryPoints: { cli: entry },
  outdir,
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  loader: { ".md": "text" },
  legalComments: "linked",
  external: ["react-devtools-core"],
  define: { "process.env.NODE_ENV": '"production"', "process.env.DEV": '"false"' },
  banner: {
    js: 'import{createRequire as _createRequire}from"node:module";const require=_createRequire(import.meta.url);',
  },
  logLevel: "warning",
});
