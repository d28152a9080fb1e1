import { transaction } from "../store/database.ts";
import { noteChanges, readNoted } from "../store/noted.ts";
import { digest } from "../text/digest.ts";
import type { Catalogue } from "./catalogue.ts";
import { readCatalogue, writeCatalogue } from "./stored.ts";

export interface CatalogueChange {
  before: Catalogue;
  after: Catalogue;
}

/** Reads, changes and writes the catalogue with no other process in between, and puts each change in the trail. */
export function changeCatalogue(change: (catalogue: Catalogue) => Catalogue): CatalogueChange {
  return transaction(() => {
    const before = notedCatalogue();
    const after = change(before);
    noteChanges("catalogue", settingsOf(after), "command");
    writeCatalogue(after);
    return { before, after };
  });
}

/** The catalogue, with whatever was edited or merged into its file since Sayback last used it put in the trail. */
export function notedCatalogue(): Catalogue {
  return readNoted("catalogue", readCatalogue, settingsOf);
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
