import { ModelFailure } from "../model/model.ts";
import { QUESTIONS, type Question } from "../spec/answers.ts";
import { emptyJob, type Job } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import type { Ask } from "./ask.ts";
import { mergeRules } from "./merge-rules.ts";
import type { PassInput } from "./pass.ts";
import { closingPass } from "./passes/closing.ts";
import { exceptionsPass } from "./passes/exceptions.ts";
import type { Missed, Part } from "./passes/leftovers.ts";
import { earlierRulesPass, type FoundRules, lastRulesPasses } from "./passes/rules.ts";
import { SMALL_CATALOGUE, shortlistPasses } from "./passes/shortlist.ts";
import { stepsPass } from "./passes/steps.ts";
import { triggerPass } from "./passes/trigger.ts";
import { answersUpTo } from "./transcript.ts";
import type { Translation, TranslationInput } from "./translation.ts";

/**
 * The last answer that each pass waits for. People correct their steps while saying what goes wrong, and name
 * mishaps among their approvals, so those passes read one answer past their own.
 */
const READS_THROUGH: Record<Part, Question> = {
  trigger: "trigger",
  steps: "exceptions",
  exceptions: "approvals",
  rules: "closing",
  closing: "closing",
};

/** One run of every pass that the answers so far allow. `result` grows as they end. */
export class Reading {
  readonly result: Translation = { job: emptyJob(), setAside: [], unanchored: [], failures: [] };
  /** Settles when all but the last answer has been read. */
  readonly earlier: Promise<unknown>;
  readonly whole: Promise<unknown>;
  private earlierRules: FoundRules[] = [];
  private lastRules: FoundRules[] = [];

  constructor(
    private readonly ask: Ask,
    private readonly input: TranslationInput,
    private readonly missed: Missed[],
    private readonly onChange: (reading: Reading) => void,
  ) {
    const process = this.readProcess();
    this.earlier = Promise.all([
      this.readTrigger(),
      this.readClosing(),
      process.then((found) => found && this.readEarlierRules(found.job, found.tools)),
    ]);
    this.whole = Promise.all([
      this.earlier,
      process.then((found) => found && this.readLastRules(found.job, found.tools)),
    ]);
  }

  /** The job as it would be if the last answer had not been given, so that requests made from it do not change. */
  withoutLastRules(): Job {
    const { approvals, never } = mergeRules(this.earlierRules);
    return { ...this.result.job, approvals, never };
  }

  /** Runs a pass. If the model fails it, that is noted against those questions' parts. */
  async attempt<T>(parts: Question[], work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (failure) {
      if (!(failure instanceof ModelFailure)) throw failure;
      this.result.failures.push({ parts: parts.filter((part) => this.input.answers[part] !== undefined), failure });
      return undefined;
    } finally {
      this.onChange(this);
    }
  }

  private async readTrigger(): Promise<void> {
    const input = this.inputFor("trigger");
    if (!input) return;
    await this.attempt(["trigger"], async () => {
      this.result.job.trigger = await this.ask(triggerPass(input, this.input.timezone));
    });
  }

  private async readClosing(): Promise<void> {
    const input = this.inputFor("closing");
    if (!input) return;
    const answers = input.missed.length > 0 ? input.answers : { closing: input.answers.closing };
    await this.attempt(["closing"], async () => {
      this.result.job.closing = await this.ask(closingPass({ ...input, answers }));
    });
  }

  /** The steps and their exceptions, which settle the tools that rules can be about. */
  private async readProcess(): Promise<{ job: Job; tools: Tool[] } | undefined> {
    const { job } = this.result;
    const [forSteps, forExceptions] = [this.inputFor("steps"), this.inputFor("exceptions")];
    if (!forSteps) return undefined;
    const tools = await this.attempt(["reads", "steps", "exceptions", "approvals", "never"], async () => {
      const shortlist = await this.shortlist(forSteps);
      Object.assign(job, await this.ask(stepsPass(forSteps, shortlist)));
      return shortlist;
    });
    if (!tools || !forExceptions) return undefined;
    return this.attempt(["exceptions", "approvals", "never"], async () => {
      const { steps, exceptions, unanchored } = await this.ask(exceptionsPass(forExceptions, job.steps, tools));
      Object.assign(job, { steps, exceptions });
      this.result.unanchored = unanchored;
      return { job: { ...job }, tools };
    });
  }

  private async shortlist({ answers }: PassInput): Promise<Tool[]> {
    const { catalogue } = this.input;
    if (catalogue.length <= SMALL_CATALOGUE) return catalogue;
    return (await allEnded(shortlistPasses(answers, catalogue).map(this.ask))).flat();
  }

  private async readEarlierRules(job: Job, tools: Tool[]): Promise<void> {
    const input = this.inputFor("rules");
    if (!input) return;
    await this.attempt(["approvals"], async () => {
      this.earlierRules = [await this.ask(earlierRulesPass(input, job, tools))];
      this.mergeRules();
    });
  }

  private async readLastRules(job: Job, tools: Tool[]): Promise<void> {
    const { language, answers } = this.input;
    await this.attempt(["never"], async () => {
      this.lastRules = await allEnded(lastRulesPasses({ language, answers, missed: [] }, job, tools).map(this.ask));
      this.mergeRules();
    });
  }

  private mergeRules(): void {
    const { approvals, never, aside } = mergeRules([...this.earlierRules, ...this.lastRules]);
    Object.assign(this.result.job, { approvals, never });
    this.result.setAside = aside;
  }

  /** Undefined until the pass's answers exist. Missed words make it read as far as they are. */
  private inputFor(part: Part): PassInput | undefined {
    const { language, answers } = this.input;
    if (answers[READS_THROUGH[part]] === undefined) return undefined;
    const missed = this.missed.filter((clause) => clause.part === part);
    const wanted = [READS_THROUGH[part], ...missed.map((clause) => clause.question)];
    const last = QUESTIONS.findLast((question) => wanted.includes(question)) ?? READS_THROUGH[part];
    return { language, answers: answersUpTo(answers, last), missed: missed.map((clause) => clause.quote) };
  }
}

/** One failure does not cut the others short: they are paid for, and a retry will reuse their replies. */
async function allEnded<T>(calls: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(calls);
  return Promise.all(calls);
}
