import { writeFileSync } from "node:fs";
import { build } from "esbuild";

/** Builds what `import "sayback"` loads, and the JSON Schema that it gives. Its types come from tsc. */
export async function buildLibrary(options) {
  const built = await build({ ...options, entryPoints: ["src/index.ts"], outfile: "dist/index.js", minify: false });
  const { specJsonSchema } = await import("../dist/index.js");
  writeFileSync("dist/spec.schema.json", `${JSON.stringify(specJsonSchema(), null, 2)}\n`);
  return built;
}
