import { readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

// Tests and benchmarks name another program to build in the same way.
const [entry = "src/cli/main.ts", outdir = "dist"] = process.argv.slice(2);

const quickWidth = resolve("scripts/quick-string-width.js");
const quickInk = {
  name: "quick-ink",
  setup(bundler) {
    bundler.onResolve({ filter: /^string-width$/ }, ({ importer }) =>
      importer === quickWidth ? undefined : { path: quickWidth },
    );
    // Yoga would fetch its own WebAssembly from a data URL, and so load Node's whole HTTP client.
    bundler.onLoad({ filter: /yoga-wasm-base64-esm\.js$/ }, ({ path }) => ({
      contents: `const fetch = undefined;${readFileSync(path, "utf8")}`,
    }));
  },
};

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
  // Node works out the set of all emoji just to parse such a pattern. As `new RegExp` it waits until it is reached.
  supported: { "regexp-set-notation": false },
  plugins: [quickInk],
  mainFields: ["module", "main"],
  loader: { ".md": "text" },
  legalComments: "linked",
  external: ["react-devtools-core", "libsql", "@napi-rs/keyring"],
  define: {
    "process.env.NODE_ENV": '"production"',
    "process.env.DEV": '"false"',
    // write-file-atomic seeds its temporary names with this, which a bundled ES module does not have.
    __filename: "import.meta.url",
  },
  banner: {
    js: 'import{createRequire as _createRequire}from"node:module";const require=_createRequire(import.meta.url);',
  },
  logLevel: "warning",
});
