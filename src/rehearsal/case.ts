import * as z from "zod";

const args = z.record(z.string(), z.unknown());

/** What a tool answers. With `error` it fails, and with neither that nor `result` it merely accepts the call. */
const recordedSchema = z.strictObject({
  tool: z.string().min(1),
  /** It answers the calls that have these arguments, whatever their others. */
  args: args.optional(),
  result: z.unknown().optional(),
  error: z.string().optional(),
  /** Fields of the result that repeat the call's argument of the same name. */
  echoes: z.array(z.string()).optional(),
});

/** What a person answers to a question, or says of a step of their own. With no `step`, at any. */
const answerSchema = z.strictObject({ step: z.string().optional(), text: z.string() });

/** What is decided about the held calls that it fits. */
const decisionSchema = z.strictObject({
  tool: z.string().optional(),
  args: args.optional(),
  approved: z.boolean(),
  reason: z.string().optional(),
});

export const caseSchema = z.strictObject({
  /** What the author knows it by, such as a ticket's number. */
  name: z.string().optional(),
  /** The occurrence, or the requester's first message. */
  input: z.string(),
  /** What the requester says next, in order. Null is their leaving. */
  messages: z.array(z.string().nullable()).optional(),
  /** Of those that fit a call equally well, each is used in turn, and the last from then on. */
  results: z.array(recordedSchema).optional(),
  answers: z.array(answerSchema).optional(),
  decisions: z.array(decisionSchema).optional(),
  /** Calls that succeeded in earlier runs, for limits by the day, week, month or ever. */
  earlier: z.array(z.strictObject({ tool: z.string(), args })).optional(),
});

export type Case = z.infer<typeof caseSchema>;
export type Recorded = z.infer<typeof recordedSchema>;
export type PersonAnswer = z.infer<typeof answerSchema>;
