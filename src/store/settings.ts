import { existsSync } from "node:fs";
import * as z from "zod";
import { homePath } from "./home.ts";

export const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;
export const CEILING_KINDS = ["authoring", "run", "simulation"] as const;
export const DEFAULT_RETENTION_DAYS = 180;
export const MAX_AMOUNT = 1_000_000_000;
export const CONNECTION_NAME = /^[a-z0-9][a-z0-9_.-]{0,59}$/;
/** Capitals alone, so that a key is not mistaken for the name of one. */
export const VARIABLE_NAME = /^[A-Z_][A-Z0-9_]{0,99}$/;

const amount = z.number().min(0).max(MAX_AMOUNT);
const currency = z.string().regex(/^[A-Z]{3}$/, "give a currency code, such as USD");

const connectionSchema = z.strictObject({
  provider: z.enum(["anthropic", "openai"]),
  baseUrl: z.string(),
  keyVariable: z.string().regex(VARIABLE_NAME, "give the name of a variable, in capitals").optional(),
  keychain: z.boolean().optional(),
});

const choiceSchema = z.strictObject({
  connection: z.string(),
  model: z.string().min(1),
  effort: z.enum(EFFORTS).optional(),
});

/** For a million tokens. Without a `host`, wherever the model is served. */
const priceSchema = z.strictObject({
  model: z.string(),
  host: z.string().optional(),
  input: amount,
  output: amount,
  cacheRead: amount.optional(),
  cacheWrite: amount.optional(),
  currency,
});

export const settingsSchema = z.strictObject({
  connections: z.record(z.string().regex(CONNECTION_NAME), connectionSchema).optional(),
  authoring: z.union([z.literal("off"), choiceSchema]).optional(),
  agents: choiceSchema.optional(),
  prices: z.array(priceSchema).optional(),
  ceilings: z.partialRecord(z.enum(CEILING_KINDS), z.strictObject({ amount, currency })).optional(),
  scriptedDecisions: z.boolean().optional(),
  retentionDays: z.int().min(1).max(36_500).optional(),
});

export type Settings = z.infer<typeof settingsSchema>;
export type SavedConnection = z.infer<typeof connectionSchema>;
export type Choice = z.infer<typeof choiceSchema>;
export type SavedPrice = z.infer<typeof priceSchema>;
export type Effort = (typeof EFFORTS)[number];
export type CeilingKind = (typeof CEILING_KINDS)[number];

export function settingsPath(): string {
  return homePath("settings.json");
}

export async function readSettings(): Promise<Settings> {
  // The first frame waits for this, so with no file nothing more is loaded.
  return existsSync(settingsPath()) ? (await import("./settings-file.ts")).readSettingsFile() : {};
}
