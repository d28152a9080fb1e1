// Some commands do so little that finding and compiling their code would be most of the wait. They get a bundle of
// their own, as one script with V8's compiled code beside it, which src/cli/start.ts runs.
import { writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { basename, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";

export const QUICK_COMMANDS = ["read", "diff", "whatif"];

/** Imported by code that these commands share, but seldom used by them, and so kept in files of their own. */
const SELDOM_USED = ["write-file-atomic", "yaml"];

const asScript = {
  name: "as-script",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path, kind, namespace }) => {
      const name = path.replace(/^node:/, "");
      if (namespace === "stand-in") return { path, external: true };
      if (kind === "dynamic-import" && path.includes("/commands/") && !QUICK_COMMANDS.includes(basename(path, ".ts"))) {
        return { path: "other-commands", namespace: "stand-in" };
      }
      if (builtinModules.includes(name) || SELDOM_USED.includes(name)) {
        return { path: name, namespace: "stand-in" };
      }
    });
    bundler.onLoad({ filter: /./, namespace: "stand-in" }, ({ path }) => {
      if (path === "other-commands") return { contents: "" };
      const file = SELDOM_USED.includes(path) ? `./chunks/${path}.cjs` : path;
      // As a prototype, the proxy is asked for nothing until an export is used.
      const contents = `module.exports = Object.create(new Proxy({}, {
        get: (_, key) => (key === "__esModule" ? undefined : require("${file}")[key]),
      }));`;
      return { contents };
    });
  },
};

export async function buildQuickCommands(options, folder) {
  await build({
    ...options,
    entryPoints: Object.fromEntries(SELDOM_USED.map((name) => [name, name])),
    outdir: folder,
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    define: {},
  });
  const { outputFiles } = await build({
    ...options,
    entryPoints: ["src/cli/main.ts"],
    write: false,
    legalComments: "none",
    plugins: [asScript, ...options.plugins],
    define: { ...options.define, "import.meta.url": "entryUrl", __filename: "entryUrl" },
  });
  const body = outputFiles[0].text.replace(/^#!.*/, "");
  // The script is read a byte to a character, which is quickest. esbuild leaves other letters only in patterns.
  const ascii = body.replace(/[^\n -~]/g, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const source = `(async function (require, entryUrl) {"use strict";${ascii}\n})`;
  // V8 would otherwise compile each function only when it is first called.
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename: "quick.js" });
  setFlagsFromString("--lazy");
  writeFileSync(join(folder, "quick.js"), source);
  writeFileSync(
    join(folder, `${process.version}-${process.platform}-${process.arch}.cache`),
    script.createCachedData(),
  );
}
