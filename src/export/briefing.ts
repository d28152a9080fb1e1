import { triggerSentence } from "../readback/opening.ts";
import { type RuleKind, ruleInWords } from "../readback/rule.ts";
import { closingInWords, exceptionSentence, isRepeated, repeatSentence, stepSentences } from "../readback/steps.ts";
import { listed, type Voice, voiceOf } from "../readback/voice.ts";
import { stepsOf } from "../spec/elements.ts";
import type { Exception, Rule, Spec, Step } from "../spec/spec.ts";
import { capitalised } from "../text/letters.ts";
import { oneLine } from "../text/printable.ts";
import { type Say, speaker } from "../wording/wording.ts";
import type { Access } from "./access.ts";
import { code, exactTest } from "./exact.ts";

interface Spelling {
  /** A granted tool's name on the platform. */
  name?: (tool: string) => string;
  /** How that name is written in a sentence. */
  mention?: (name: string) => string;
}

/** What an exported agent is told: the read-back's sentences, with the exact names of tools and arguments. */
export class Briefing {
  readonly voice: Voice;
  readonly say: Say<"briefing">;
  readonly steps: Step[];
  readonly spell: (tool: string) => string;

  constructor(
    readonly spec: Spec,
    readonly access: Access,
    { name = (tool) => tool, mention = code }: Spelling = {},
  ) {
    const granted = new Set(access.granted.map((tool) => tool.name));
    const plain = voiceOf(spec);
    const written = (tool: string): string => (granted.has(tool) ? mention(name(tool)) : code(tool));
    this.spell = (tool) => (granted.has(tool) ? name(tool) : tool);
    this.voice = { ...plain, tools: (names, joint) => listed(plain.say, [...new Set(names)].map(written), joint) };
    this.say = speaker(spec.language, "briefing");
    this.steps = stepsOf(spec);
  }

  get name(): string {
    return oneLine(this.spec.name);
  }

  role(): string {
    return this.say("role", { name: this.name });
  }

  trigger(): string {
    return triggerSentence(this.voice).text;
  }

  closing(): string {
    const { closing } = this.spec;
    return closing ? closingInWords(this.voice, closing.text) : this.say("closing.unsaid");
  }

  /** What the agent is for, to someone choosing among agents. */
  summary(): string {
    const steps = this.spec.steps.map((step) => this.voice.action(step.text)).join("; ");
    return this.say("summary", { name: this.name, trigger: this.trigger(), steps, told: String(steps !== "") });
  }

  /** `elsewhere` are tools that belong to another part of the job. */
  reads(elsewhere: string[] = []): string[] {
    return this.spec.reads
      .filter(({ tool = "" }) => !elsewhere.includes(tool))
      .map(({ text, tool }) => {
        const tools = this.access.among(tool ? [tool] : []);
        const parts = { text: this.voice.phrase(text), tool: this.voice.tools(tools, "and") };
        return this.say(tools.length > 0 ? "read.served" : "read.unserved", parts);
      });
  }

  /** A step, leaving out its exceptions. */
  step(step: Step): string {
    const { spec, voice } = this;
    const whole = spec.steps.length > 0 ? step : { ...step, text: this.say("wholeJob") };
    const sentences = stepSentences(voice, whole, "").map(({ text }) => text);
    return [...sentences, ...this.lacking(step.reaches)].map(capitalised).join(" ");
  }

  /** `index` is the step's, and is left out for an exception that may arise at any step. */
  exception(exception: Exception, index?: number): string {
    const inRound = index === undefined ? undefined : isRepeated(this.spec, index);
    return [exceptionSentence(this.voice, exception, inRound).text, ...this.lacking(exception.reaches)].join(" ");
  }

  repeat(): string[] {
    return this.spec.repeat ? [repeatSentence(this.voice, this.spec.repeat).text] : [];
  }

  /** The steps from one index up to another as a numbered list, each with its exceptions. */
  stepList(from = 0, to = this.steps.length): string {
    const lines = this.steps.slice(from, to).flatMap((step, offset) => {
      const number = `${from + offset + 1}. `;
      const exceptions = (step.exceptions ?? []).map((it) => this.exception(it, from + offset));
      return [number + this.step(step), ...exceptions.map((text) => `${" ".repeat(number.length)}- ${text}`)];
    });
    return lines.join("\n");
  }

  anywhere(): string[] {
    return this.spec.exceptions.map((exception) => this.exception(exception));
  }

  rule(kind: RuleKind, rule: Rule): string {
    const sentence = ruleInWords(this.voice, kind, rule);
    if (!rule.guard) return sentence;
    const test = exactTest(rule.guard, this.spell);
    const parts = { tools: this.voice.tools(rule.guard.tools, "or"), test: code(test), tested: String(test !== "") };
    return `${sentence} ${this.say("exactly", parts)}`;
  }

  rules(kind: RuleKind): string[] {
    return this.spec[kind].map((rule) => this.rule(kind, rule));
  }

  /** What Sayback's gate and runner would see to, where the agent has to do it itself. */
  conduct(): string[] {
    const asks = this.spec.approvals.length > 0 ? (["conduct.approval"] as const) : [];
    return (["conduct.order", "conduct.doubt", ...asks, "conduct.results", "conduct.data"] as const).map((key) =>
      this.say(key),
    );
  }

  stepSection(): string {
    return section(this.say("heading.steps"), this.stepList(), ...this.repeat(), this.closing());
  }

  /** Everything but the steps, as Markdown sections. */
  ruleSections(): string[] {
    return [
      section(this.say("heading.anywhere"), bullets(this.anywhere())),
      section(this.say("heading.approvals"), bullets(this.rules("approvals"))),
      section(this.say("heading.never"), bullets(this.rules("never"))),
      section(this.say("heading.conduct"), bullets(this.conduct())),
    ];
  }

  opening(elsewhere?: string[]): string[] {
    return [`${this.role()} ${this.trigger()}`, section(this.say("heading.reads"), bullets(this.reads(elsewhere)))];
  }

  /** The whole of it, as Markdown. */
  markdown(...more: string[]): string {
    return blocks(...this.opening(), this.stepSection(), ...this.ruleSections(), ...more);
  }

  private lacking(names: string[] = []): string[] {
    return (["withheld", "forbidden"] as const).flatMap((why) => {
      const tools = names.filter((name) => this.access[why].includes(name));
      return tools.length > 0 ? [this.say(why, { tools: this.voice.tools(tools, "or") })] : [];
    });
  }
}

export function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join("\n");
}

export function blocks(...texts: string[]): string {
  return texts.filter((text) => text !== "").join("\n\n");
}

/** Nothing at all, if it has no content. */
export function section(heading: string, ...content: string[]): string {
  return blocks(...content) && blocks(`## ${heading}`, ...content);
}
