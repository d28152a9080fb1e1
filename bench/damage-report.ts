// Where an author would meet each single fault of a poor model. Flags: --careless-sorter, --list, and folders.
import { parseArgs } from "node:util";
import { readLabelledInterviews } from "../src/authoring/labelled-interviews.ts";
import { damage } from "./damage.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { "careless-sorter": { type: "boolean" }, list: { type: "boolean" } },
});
const table: Record<string, Record<string, number>> = {};
for (const labelled of (positionals.length > 0 ? positionals : ["interviews"]).flatMap(readLabelledInterviews)) {
  for (const { kind, words, outcome } of await damage(labelled, flags["careless-sorter"])) {
    table[kind] = { ...table[kind], [outcome]: (table[kind]?.[outcome] ?? 0) + 1 };
    if (flags.list && outcome !== "a follow-up")
      console.log(`${kind} → ${outcome}: ${labelled.id}: ${words.join(" … ")}`);
  }
}
console.table(Object.fromEntries(Object.entries(table).sort()));
