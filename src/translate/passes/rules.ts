import * as z from "zod";
import instructions from "../../../prompts/rules.md?raw";
import { QUESTIONS } from "../../spec/answers.ts";
import { allExceptions, namedTools } from "../../spec/elements.ts";
import type { Job, Rule } from "../../spec/spec.ts";
import type { Tool } from "../../spec/tool.ts";
import {
  citingSystem,
  fullPhrase,
  missedSection,
  oneOf,
  type Pass,
  type PassInput,
  phrase,
  replyBudget,
  sections,
  stepLine,
} from "../pass.ts";
import { sharesOfLastAnswer } from "../shares.ts";
import { toolGist, toolSheet } from "../tool-text.ts";
import { type Span, spansSchema, Transcript } from "../transcript.ts";
import { guardShape, type ToldGuard, toGuard } from "./guard-shape.ts";

export interface FoundRule {
  kind: "approvals" | "never";
  rule: Rule;
  at: Span[];
  /** The words of an earlier rule that this one corrects. */
  replaces: Span[];
}

export interface FoundRules {
  rules: FoundRule[];
  aside: string[];
}

interface ToldRule {
  at: number[][];
  kind: "approval" | "never";
  text: string;
  approver?: string;
  guards: ToldGuard[];
  replaces?: number[][];
}

type RulesPass = Pass<{ rules: ToldRule[]; aside?: number[][] }, FoundRules>;

/** The rules in the first six answers. */
export function earlierRulesPass(input: PassInput, job: Job, tools: Tool[]): RulesPass {
  const pass = rulesPass(input, job, tools, "Give the rules in the first six answers. Leave `aside` out.");
  return { ...pass, read: (reply) => pass.read({ rules: reply.rules }) };
}

/** The author is waiting for these, so the last answer is shared out and read all at once. */
export function lastRulesPasses(input: PassInput, job: Job, tools: Tool[]): RulesPass[] {
  return sharesOfLastAnswer(new Transcript(input.answers).words).map(([first, last]) => {
    const task = `Give only the rules that begin in words ${first} to ${last}; the other words are being read elsewhere.`;
    const pass = rulesPass(input, job, tools, `${task} Put the chat among those words in \`aside\`.`);
    const isOwn = ([from = 0, to = 0]: number[]): boolean => from >= first && to <= last;
    return { ...pass, read: (reply) => pass.read({ ...reply, aside: reply.aside?.filter(isOwn) }) };
  });
}

function rulesPass(input: PassInput, job: Job, tools: Tool[], task: string): RulesPass {
  const transcript = new Transcript(input.answers);
  const named = namedTools(job);
  const used = tools.filter((tool) => named.has(tool.name));
  const at = spansSchema.meta({ id: "at" });
  const told = z.object({
    at,
    kind: oneOf(["approval", "never"]),
    text: fullPhrase,
    approver: phrase.optional(),
    guards: z.array(guardShape(used, tools)),
    replaces: at.optional(),
  });
  const mishaps = allExceptions(job).flatMap(({ when, reaches }) =>
    reaches ? `if ${when} [${reaches.join(", ")}]` : [],
  );
  const context = sections({
    "Tools that the job uses": used.map(toolSheet),
    "Other tools": tools.filter((tool) => !named.has(tool.name)).map(toolGist),
    Steps: [...job.steps.map(stepLine), ...mishaps],
  });
  return {
    name: "rules",
    system: citingSystem(instructions, input.language),
    shared: [...context, transcript.render(QUESTIONS.slice(0, -1))].join("\n\n"),
    prompt: [transcript.render(["never"]), ...missedSection(input.missed), `# Your task\n${task}`].join("\n\n").trim(),
    shape: z.object({ rules: z.array(told), aside: z.array(z.array(z.number())).optional() }),
    maxTokens: replyBudget(transcript),
    read: (reply) => ({
      rules: transcript.cited(reply.rules).flatMap((rule) => toRules(rule, tools)),
      aside: (reply.aside ?? []).flatMap((span) => transcript.quotes([span]) ?? []),
    }),
  };
}

/** One rule for each guard. If any guard does not fit, none is kept: half a rule would be read back as the whole. */
function toRules(told: ToldRule & { said: string[] }, tools: Tool[]): FoundRule[] {
  const guards = told.guards.map((guard) => toGuard(guard, tools));
  if (guards.includes(undefined)) return [];
  const isApproval = told.kind === "approval";
  const approver = (isApproval && told.approver) || undefined;
  return (guards.length > 0 ? guards : [undefined]).map((guard) => ({
    kind: isApproval ? "approvals" : "never",
    rule: { text: told.text, ...(approver && { approver }), ...(guard && { guard }), said: told.said },
    at: told.at as Span[],
    replaces: (told.replaces ?? []) as Span[],
  }));
}
