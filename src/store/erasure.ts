import { fold } from "../text/fold.ts";
import {
  contentTables,
  type ErasureCause,
  emptyPlaces,
  KEPT_PLACES,
  type PlaceKept,
  scrubFiles,
  withCopies,
} from "./content-places.ts";
import { hasDatabase } from "./database.ts";

/** Whatever meets all that is given. A subject is a name, an address or a number, as the data spells it. */
export interface Selection {
  simulation?: string;
  run?: string;
  agent?: string;
  subject?: string;
}

export function placesMatching({ simulation, run, agent, subject }: Selection): PlaceKept[] {
  if (!hasDatabase()) return [];
  const places = contentTables.all<PlaceKept>(
    `${KEPT_PLACES} AND (?1 IS NULL OR agent = ?1) AND (?2 IS NULL OR kind = 'simulation' AND owner = ?2)
     AND (?3 IS NULL OR kind = 'run' AND owner = ?3)`,
    ...[agent ?? null, simulation ?? null, run ?? null],
  );
  if (subject === undefined) return withCopies(places);
  const mentions = mentionOf(subject);
  const sql = "SELECT json FROM content WHERE place = ?";
  return withCopies(
    places.filter(({ row }) => contentTables.all<{ json: string }>(sql, row).some(({ json }) => mentions(json))),
  );
}

/** When it returns, the text is in no file. It scrubs even with nothing to erase, to finish an erasure cut short. */
export function erasePlaces(places: PlaceKept[], cause: ErasureCause): void {
  if (!hasDatabase()) return;
  emptyPlaces(places, cause);
  scrubFiles();
}

/** As whole words, so that Ana is not found in a banana, whatever the letter case, accents and spacing. */
function mentionOf(subject: string): (json: string) => boolean {
  const words = fold(subject).trim().split(/\s+/);
  const escaped = words.map((word) =>
    JSON.stringify(word)
      .slice(1, -1)
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  );
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${escaped.join("\\s+")}(?![\\p{L}\\p{N}])`, "u");
  return (json) => pattern.test(fold(json.replace(/\\[\\nrt]/g, (mark) => (mark === "\\\\" ? mark : " "))));
}
