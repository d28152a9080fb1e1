import type { Catalogue } from "../catalogue/catalogue.ts";
import { digest } from "../text/digest.ts";
import { readCatalogue, writeCatalogue } from "./catalogue.ts";
import { transaction } from "./database.ts";
import { appendTrail, id } from "./trail.ts";

export interface CatalogueChange {
  before: Catalogue;
  after: Catalogue;
}

/** Reads, changes and writes the catalogue with no other process in between, and puts each change in the trail. */
export function changeCatalogue(change: (catalogue: Catalogue) => Catalogue): CatalogueChange {
  return transaction(() => {
    const before = readCatalogue();
    const after = change(before);
    const [old, now] = [settingsOf(before), settingsOf(after)];
    for (const setting of new Set([...old.keys(), ...now.keys()])) {
      const [from, to] = [old.get(setting), now.get(setting)];
      if (from !== to) appendTrail("setting", { setting: id(setting), by: id("command"), from: id(from), to: id(to) });
    }
    writeCatalogue(after);
    return { before, after };
  });
}

function settingsOf({ servers }: Catalogue): Map<string, string> {
  const settings = new Map<string, string>();
  for (const { tools, ...source } of servers) {
    settings.set(`servers.${source.name}`, digest([source, tools.map(({ name, listed }) => [name, listed])]));
    for (const { name, effect, sample } of tools) {
      if (effect) settings.set(`tools.${name}.effect`, effect);
      if (sample) settings.set(`tools.${name}.sample`, digest(sample));
    }
  }
  return settings;
}
