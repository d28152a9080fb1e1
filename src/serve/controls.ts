import * as z from "zod";

export const START = "sayback_start_run";
export const RESUME = "sayback_resume_run";
export const WAIT = "sayback_wait";

/** Hosts commonly give up on a call after 60 seconds. */
export const MAX_WAIT_SECONDS = 45;
const MAX_INPUT_LENGTH = 200_000;

const text = (description: string, most: number): z.ZodOptional<z.ZodNullable<z.ZodString>> =>
  z.string().trim().max(most).nullish().describe(description);

/** What a host needs besides the step controls, since nothing else begins or wakes its runs. */
export const RUN_CONTROLS = {
  [START]: z
    .object({
      input: text("What came in, or what the user asked for, in their own words.", MAX_INPUT_LENGTH),
      occurrence: text("The id of the ticket, message or event, if it has one. One id never starts two runs.", 500),
    })
    .describe("Call this first, once for each piece of work. Begins a run, and returns the job's steps and rules."),
  [RESUME]: z
    .object({ run: text("The id of the run. Leave it out for the current one.", 100) })
    .describe("Pick a run up after an interruption. Returns the job, what has happened so far and what to do next."),
  [WAIT]: z
    .object({
      seconds: z.number().min(0).nullish().describe(`How long to wait, up to ${MAX_WAIT_SECONDS}. 0 only looks.`),
    })
    .describe("Wait for a person to decide a held call or to answer, and get the outcome."),
};

export type StartArgs = z.infer<(typeof RUN_CONTROLS)[typeof START]>;
