import { stringify } from "yaml";
import * as z from "zod";
import { STAGES } from "../interview/stage.ts";
import { type Exchange, exchangeSchema } from "../model/recording.ts";
import { MAX_ANSWER_LENGTH, QUESTIONS } from "../spec/answers.ts";
import { parseShaped } from "../spec/document.ts";
import { isTimezone } from "../spec/schedule.ts";
import { specSchema } from "../spec/spec.ts";
import { toolSchema } from "../spec/tool.ts";
import { readText, writeText } from "../store/files.ts";
import { digest } from "../text/digest.ts";
import { LANGUAGES } from "../wording/languages.ts";
import { replySchema } from "./interviews.ts";

const MAX_MEGABYTES = 100;

const sessionSchema = z.strictObject(
  {
    format: z.literal(1),
    /** Where the replies came from, if someone wants to say. */
    note: z.string().optional(),
    /** Absent when there was none. */
    model: z.string().optional(),
    language: z.enum(LANGUAGES),
    timezone: z.string().refine(isTimezone, "this is not a time zone"),
    name: specSchema.shape.name.optional(),
    answers: z.partialRecord(z.enum(QUESTIONS), z.string().max(MAX_ANSWER_LENGTH)),
    /** What the author did at a terminal, from the first question on. Absent for a run from an answers file. */
    choices: z
      .array(z.strictObject({ at: z.enum([...QUESTIONS, ...STAGES]), reply: replySchema.optional() }))
      .optional(),
    catalogue: z.array(toolSchema),
    exchanges: z.array(exchangeSchema),
  },
  "expected a recording made with --record",
);

export type Session = z.infer<typeof sessionSchema>;

export function readSession(path: string): Session {
  return parseShaped(readText(path, MAX_MEGABYTES), path, sessionSchema);
}

export function writeSession(path: string, session: Session): void {
  const whole = sessionSchema.parse({ ...session, exchanges: lastTries(session.exchanges) });
  writeText(path, stringify(whole, { lineWidth: 0, aliasDuplicateObjects: false }));
}

/** How often a failing request was tried depends on how fast the author typed. Only how it ended counts. */
function lastTries(exchanges: Exchange[]): Exchange[] {
  return [...new Map(exchanges.map((exchange) => [digest(exchange.request), exchange])).values()];
}
