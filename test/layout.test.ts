import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { LAYOUT, PURE_PACKAGES } from "./support/layout.ts";

const IMPORT = /(?:^(?:import|export) (type )?[\w\s,*{}]+ from |^import |\bimport\(\s*)"([^"]+)"/gm;
const ORDER = Object.keys(LAYOUT);
const folderOf = (file) => file.split("/")[0];
const isAbove = (folder, other) => ORDER.indexOf(folder) < ORDER.indexOf(other);

const sources = new Map(
  readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => [file.replaceAll("\\", "/"), readFileSync(`src/${file}`, "utf8")]),
);

/** Each import of a source file or a package. Wording, prompts and examples are data, which anything may import. */
function importsOf(file) {
  return [...sources.get(file).matchAll(IMPORT)].flatMap(([, typeOnly, name]) => {
    if (!name.startsWith(".")) return { name, typeOnly };
    const target = posix.join(posix.dirname(file), name);
    return sources.has(target) ? { target, typeOnly } : [];
  });
}

function mayImport(file, { target, typeOnly }) {
  const [from, to] = [folderOf(file), folderOf(target)];
  const { uses = [], files = [], types = [] } = LAYOUT[from];
  if (from === to || (LAYOUT[to].pure && isAbove(to, from))) return true;
  return uses.includes(to) || files.includes(target) || (typeOnly && types.includes(to));
}

test("the table lists everything in src/, and has no cycle", () => {
  expect([...new Set([...sources.keys()].map(folderOf))].sort()).toEqual(ORDER.toSorted());
  for (const [folder, { pure, uses = [] }] of Object.entries(LAYOUT)) {
    expect(
      uses.filter((used) => pure || !LAYOUT[used] || !isAbove(used, folder)),
      folder,
    ).toEqual([]);
  }
});

test("a folder imports only what the table in test/support/layout.ts allows", () => {
  const imports = [...sources.keys()].flatMap((file) => importsOf(file).map((it) => ({ file, ...it })));
  expect(imports).toContainEqual({ file: "gate/reason.ts", target: "readback/rule.ts" });
  const strays = imports.filter((it) => it.target && !mayImport(it.file, it));
  expect(strays.map(({ file, target }) => `${file} imports ${target}`)).toEqual([]);
});

test("nothing that a pure folder loads does I/O, or uses React or an SDK", () => {
  const loaded = new Set([
    ...[...sources.keys()].filter((file) => LAYOUT[folderOf(file)].pure),
    ...Object.values(LAYOUT).flatMap(({ files = [] }) => files),
  ]);
  const faults = [];
  for (const file of loaded) {
    for (const { target, name, typeOnly } of importsOf(file)) {
      if (target && !typeOnly) loaded.add(target);
      if (name && !PURE_PACKAGES.some((pure) => `${name}/`.startsWith(`${pure}/`)))
        faults.push(`${file} imports ${name}`);
    }
    const global = /\bconsole\.\w+|\bprocess\.(?:env|argv|cwd|exit|on|std)\w*/.exec(sources.get(file));
    if (global) faults.push(`${file} uses ${global[0]}`);
  }
  expect(faults).toEqual([]);
});
