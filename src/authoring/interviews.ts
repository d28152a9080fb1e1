import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Interview } from "../interview/interview.ts";
import { FAILURE_KINDS } from "../model/model.ts";
import { attempt, Problem } from "../problem.ts";
import { QUESTIONS } from "../spec/answers.ts";
import { parseShaped } from "../spec/document.ts";
import { specSchema } from "../spec/spec.ts";
import { type Tool, toolSchema } from "../spec/tool.ts";
import { MAX_CATALOGUE_MEGABYTES } from "../spec/tool-list.ts";
import { readText, writeText } from "../store/files.ts";
import { homePath } from "../store/home.ts";
import { LANGUAGES } from "../wording/languages.ts";

const MAX_INTERVIEW_MEGABYTES = 50;

export interface StoredInterview {
  /** True if the author left it before approving or keeping the draft. */
  unfinished: boolean;
  /** Of the draft that was last written from it. Any other digest means an edit by hand. */
  draftDigest?: string;
  /** The specification file that the agent came from. */
  file?: string;
  /** Whether changes go back into `file`, because that is how the agent was opened. */
  writesFile?: boolean;
  /** True if its tools came from the stored catalogue, whose latest state a later edit should see. */
  followsCatalogue: boolean;
  interview: Interview;
}

const question = z.enum(QUESTIONS);
const strings = z.array(z.string());
const answers = z.partialRecord(question, z.string());
export const replySchema = z.union([z.string(), strings]);
const { trigger, reads, steps, repeat, exceptions, approvals, closing, never } = specSchema.shape;

const storedSchema: z.ZodType<StoredInterview> = z.object({
  unfinished: z.boolean(),
  draftDigest: z.string().optional(),
  file: z.string().optional(),
  writesFile: z.boolean().optional(),
  followsCatalogue: z.boolean(),
  interview: z.object({
    language: z.enum(LANGUAGES),
    timezone: z.string(),
    name: z.string().optional(),
    answers,
    suggested: answers.optional(),
    form: z.boolean(),
    asking: z.array(question),
    formInstead: z.boolean(),
    changing: z.boolean(),
    replies: z.array(replySchema),
    unsent: z.record(z.string(), replySchema),
    known: z.record(z.string(), z.string()),
    listedTools: z.array(z.object({ name: z.string(), spare: z.boolean() })),
    draft: z.object({
      job: z.object({
        trigger: trigger.unwrap().optional(),
        reads,
        steps,
        repeat,
        exceptions,
        approvals,
        closing,
        never,
      }),
      read: answers,
      unread: z.array(
        z.object({
          parts: z.array(question),
          failure: z.object({ kind: z.enum(FAILURE_KINDS), detail: z.string() }).optional(),
        }),
      ),
      byForm: z.array(question),
      setAside: strings,
      unanchored: exceptions,
      modelRules: strings,
      decided: z.array(z.object({ part: question, quote: z.string() })),
      accepted: strings,
    }),
  }),
});

export function interviewPath(folder: string): string {
  return join(folder, "interview.json");
}

/** The folders of interviews that have no name yet, latest first. A named one lives with its agent. */
export function unnamedInterviews(): string[] {
  const root = homePath("interviews");
  const folders = existsSync(root) ? readdirSync(root).map((name) => join(root, name)) : [];
  return folders.filter((folder) => existsSync(interviewPath(folder))).sort((a, b) => savedAt(b) - savedAt(a));
}

export function savedAt(folder: string): number {
  return statSync(interviewPath(folder)).mtimeMs;
}

export function readInterview(folder: string): StoredInterview | undefined {
  const path = interviewPath(folder);
  return existsSync(path) ? readOwn(path, MAX_INTERVIEW_MEGABYTES, storedSchema) : undefined;
}

/** Nobody corrects these files by hand, and an agent's draft can do without them. */
function readOwn<T>(path: string, maxMegabytes: number, shape: z.ZodType<T>): T {
  const value = attempt(() => parseShaped(readText(path, maxMegabytes), path, shape));
  if (!(value instanceof Problem)) return value;
  throw new Problem(value.message, "Restore that file, or move it away: a saved draft does without it.");
}

export function writeInterview(folder: string, stored: StoredInterview): void {
  writeText(interviewPath(folder), asJson(stored));
}

/** The catalogue that an interview was offered. It is apart from the rest so that it is written once. */
export function readInterviewTools(folder: string): Tool[] | undefined {
  const path = join(folder, "tools.json");
  return existsSync(path) ? readOwn(path, MAX_CATALOGUE_MEGABYTES, z.array(toolSchema)) : undefined;
}

export function writeInterviewTools(folder: string, tools: Tool[]): void {
  writeText(join(folder, "tools.json"), asJson(tools));
}

/** `readText` takes a replacement character for a damaged file, but an author may have pasted one. */
function asJson(value: unknown): string {
  return `${JSON.stringify(value).replaceAll("\uFFFD", "\\ufffd")}\n`;
}
