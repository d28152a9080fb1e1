import { stringify } from "yaml";
import type * as z from "zod";

export interface ExportFile {
  /** Within the export's folder. */
  path: string;
  text: string;
  /** What the text holds, and the platform's format for that. */
  data: unknown;
  format: z.ZodType;
}

/** `inert` makes each text in it safe from whatever the platform would obey. */
export function jsonFile(
  path: string,
  format: z.ZodType,
  value: unknown,
  inert = (it: string): string => it,
): ExportFile {
  const text = JSON.stringify(value, (_, it) => (typeof it === "string" ? inert(it) : it), 2);
  return { path, text: `${text}\n`, data: JSON.parse(text), format };
}

/** Markdown under a YAML header that readers of YAML 1.1 and 1.2 take alike. */
export function headedFile(path: string, format: z.ZodType, header: object, body: string): ExportFile {
  const yaml = stringify(header, { compat: "yaml-1.1", lineWidth: 0, aliasDuplicateObjects: false });
  return { path, text: `---\n${yaml}---\n\n${body}\n`, data: { header, body }, format };
}

/** Where a file breaks its format. One that is known to be incomplete may lack values. */
export function formatFaults({ path, data, format }: ExportFile, complete: boolean): string[] {
  const issues = format.safeParse(data, { reportInput: true }).error?.issues ?? [];
  return issues
    .filter(({ input }) => complete || input !== undefined)
    .map((issue) => `${path}: ${issue.path.join(".")}: ${issue.message}`);
}

export function areDistinct(items: unknown[]): boolean {
  return new Set(items).size === items.length;
}
