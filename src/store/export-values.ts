import { existsSync } from "node:fs";
import * as z from "zod";
import { TARGET_NAMES, type TargetName } from "../export/target-names.ts";
import { parseShaped } from "../spec/document.ts";
import { readText, writeText } from "./files.ts";
import { homePath } from "./home.ts";

const rememberedSchema = z.strictObject({
  values: z.record(z.string(), z.string().optional()).default({}),
  imported: z.record(z.string(), z.unknown()).optional(),
});
const fileSchema = z.partialRecord(z.enum(TARGET_NAMES), rememberedSchema);

/** What an author has told Sayback about one agent on one platform. */
export type Remembered = z.infer<typeof rememberedSchema>;

export function recall(agent: string, target: TargetName): Remembered {
  return readAll(agent)[target] ?? { values: {} };
}

export function remember(agent: string, target: TargetName, remembered: Remembered): void {
  writeText(pathFor(agent), `${JSON.stringify({ ...readAll(agent), [target]: remembered }, null, 2)}\n`);
}

/** Outside the agent's folder, since a specification file that is exported by its path has none. */
function pathFor(agent: string): string {
  return homePath("exports", `${agent}.json`);
}

function readAll(agent: string): z.infer<typeof fileSchema> {
  const path = pathFor(agent);
  return existsSync(path) ? parseShaped(readText(path, 8), path, fileSchema) : {};
}
