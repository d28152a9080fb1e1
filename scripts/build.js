import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { buildLibrary } from "./library.js";
import { noticesFor } from "./notices.js";
import { buildQuickCommands, QUICK_COMMANDS } from "./quick-commands.js";

const PRODUCT = "src/cli/start.ts";
// Tests and benchmarks name another program to build in the same way.
const [entry = PRODUCT, outdir = "dist"] = process.argv.slice(2);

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

// A command speaks one language, and from few files. The others stay as text, which costs next to nothing to load.
const wordingOnDemand = {
  name: "wording-on-demand",
  setup(bundler) {
    bundler.onLoad({ filter: /questions[\\/]\w\w[\\/][\w-]+\.json$/ }, ({ path }) => {
      const text = JSON.stringify(JSON.stringify(JSON.parse(readFileSync(path, "utf8"))));
      return {
        contents: `let all; export default new Proxy({}, { get: (_, key) => (all ??= JSON.parse(${text}))[key] });`,
      };
    });
  },
};

const options = {
  bundle: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Node works out the set of all emoji just to parse such a pattern. As `new RegExp` it waits until it is reached.
  supported: { "regexp-set-notation": false },
  plugins: [quickInk, wordingOnDemand],
  mainFields: ["module", "main"],
  loader: { ".md": "text" },
  external: ["react-devtools-core", "libsql", "@napi-rs/keyring"],
  define: {
    "process.env.NODE_ENV": '"production"',
    "process.env.DEV": '"false"',
    // write-file-atomic seeds its temporary names with this, which a bundled ES module does not have.
    __filename: "import.meta.url",
  },
  logLevel: "warning",
};

const asModule = {
  ...options,
  metafile: true,
  banner: {
    js: 'import{createRequire as _createRequire}from"node:module";const require=_createRequire(import.meta.url);',
  },
};

// One bundle, split at each dynamic import, so that a command loads only what it uses.
rmSync(join(outdir, "chunks"), { recursive: true, force: true });
const program = await build({
  ...asModule,
  entryPoints: { cli: entry },
  outdir,
  chunkNames: "chunks/[name]-[hash]",
  splitting: true,
  legalComments: "linked",
  define: { ...options.define, QUICK_COMMANDS: JSON.stringify(QUICK_COMMANDS.join()) },
});
if (entry === PRODUCT) {
  const [library] = await Promise.all([buildLibrary(asModule), buildQuickCommands(options, join(outdir, "chunks"))]);
  writeFileSync(join(outdir, "NOTICES.txt"), noticesFor([program.metafile, library.metafile]));
}
