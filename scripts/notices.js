import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of every package that has code in a bundle, from esbuild's lists of inputs. */
export function noticesFor(metafiles) {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  return ["Sayback's bundles hold code from these packages.\n", ...notices].join(`\n${"-".repeat(80)}\n\n`);
}

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  const credit = `It comes with no licence file.${author ? ` Its author is ${author.name ?? author}.` : ""}`;
  return `${name} ${version} (${license})\n\n${texts.join("\n\n") || credit}\n`;
}
