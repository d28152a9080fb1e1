import type { Args, Call } from "../gate/call.ts";
import { plus, type Tallies, totalAmong } from "../gate/tallies.ts";
import { runTallies } from "../runner/cases.ts";
import { type Course, roundAt } from "../runner/course.ts";
import type { Answer, Decision, ToolOutcome } from "../runner/events.ts";
import type { RunState } from "../runner/state.ts";
import type { Standing, WaitFor, World } from "../runner/world.ts";
import type { Case, PersonAnswer, Recorded } from "./case.ts";
import { ACCEPTED, bestFits, mayBeAssumed, recordedOutcome } from "./recorded.ts";
import type { Gap } from "./rehearsal.ts";

/** What fills a gap, in the shape of the part of a case that it goes in. */
export type Filling = Pick<Case, "results" | "answers" | "messages">;

export function filledWith(one: Case, { results, answers, messages }: Filling): Case {
  return {
    ...one,
    ...(results && { results: [...(one.results ?? []), ...results] }),
    ...(answers && { answers: [...(one.answers ?? []), ...answers] }),
    ...(messages && { messages: [...(one.messages ?? []), ...messages] }),
  };
}

/** A world made of one case's data and nothing else. No other case counts in its tallies. */
export class PlayedWorld implements World {
  readonly assumed: number[] = [];
  private readonly lacking = new Map<string, Gap>();
  private readonly used = new Set<Recorded | PersonAnswer>();
  private messagesGiven = 0;
  private unanswered?: { gap: Gap; round: number };

  constructor(
    private readonly course: Course,
    private one: Case,
    private readonly fill: (gap: Gap) => Filling | undefined = () => undefined,
  ) {}

  /** A conversation must end some time, so a requester's silence is a gap only if the work was cut short by it. */
  gaps(): Gap[] {
    const { gap, round = 0 } = this.unanswered ?? {};
    const { kind } = roundAt(this.course, round).ending ?? {};
    return [...this.lacking.values(), ...(gap && kind !== "done" && kind !== "finished" ? [gap] : [])];
  }

  commit<T>(_run: RunState, change: (standing: Standing) => T): T {
    const earlier = (this.one.earlier ?? []).map((call) => ({ ...call, outcome: "succeeded" as const }));
    const tallies: Tallies = (query) => {
      const own = runTallies(this.course)(query);
      return own && plus(own, totalAmong(this.course.gate, earlier, query));
    };
    return change({ tallies, stage: () => "autonomous" });
  }

  async call(call: Call & { id: number; round: number }): Promise<ToolOutcome> {
    const { tool, args, id, round } = call;
    const gap: Gap = { kind: "tool", step: roundAt(this.course, round).step, tool, args };
    const recorded = this.inTurn(this.found(gap, () => bestFits(this.one.results ?? [], call)));
    if (recorded) return recordedOutcome(recorded, call);
    if (mayBeAssumed(this.course.spec, tool)) {
      this.assumed.push(id);
      return ACCEPTED;
    }
    this.lack(gap);
    return { outcome: "noData" };
  }

  async decide({ tool, args, ofRequester }: WaitFor<"hold">): Promise<Decision> {
    const [{ approved = true, reason } = {}] = bestFits(this.one.decisions ?? [], { tool, args: args as Args });
    return { approved, reason, from: ofRequester ? "requester" : "staff" };
  }

  async ask(wait: WaitFor<"question">): Promise<Answer | undefined> {
    return this.answer(wait, wait.question);
  }

  async personStep(wait: WaitFor<"task">): Promise<Answer | undefined> {
    return this.answer(wait, wait.text);
  }

  async nextMessage(wait: WaitFor<"message">): Promise<Answer> {
    const said = this.course.state.events.flatMap((event) => (event.kind === "said" ? event.text : []));
    return this.message(wait, said.at(-1) ?? "");
  }

  tell(): void {}

  private answer(wait: WaitFor<"question" | "task">, asked: string): Answer | undefined {
    const { step, to, ofRequester } = wait;
    const isRecorded = this.one.answers?.some((it) => it.step === step && !this.used.has(it));
    if (ofRequester && !isRecorded) return this.message(wait, asked);
    const gap: Gap = { kind: "person", step, to, asked };
    const fitting = (): PersonAnswer[] => (this.one.answers ?? []).filter((it) => (it.step ?? step) === step);
    const answer = this.inTurn(this.found(gap, fitting));
    if (!answer) this.lack(gap);
    return answer && { text: answer.text };
  }

  private message({ step, round }: { step: string; round: number }, asked: string): Answer {
    if (this.course.state.requesterGone) return { text: null };
    const gap: Gap = { kind: "message", step, asked, after: this.messagesGiven };
    const [text] = this.found(gap, () => this.one.messages?.slice(this.messagesGiven) ?? []);
    this.messagesGiven++;
    if (text === undefined) this.unanswered = { gap, round };
    return { text: text ?? null };
  }

  private found<T>(gap: Gap, look: () => T[]): T[] {
    const filling = look().length === 0 && this.fill(gap);
    if (filling) this.one = filledWith(this.one, filling);
    return look();
  }

  private inTurn<T extends Recorded | PersonAnswer>(fitting: T[]): T | undefined {
    const next = fitting.find((it) => !this.used.has(it)) ?? fitting.at(-1);
    if (next) this.used.add(next);
    return next;
  }

  private lack(gap: Gap): void {
    this.lacking.set(JSON.stringify(gap), gap);
  }
}
