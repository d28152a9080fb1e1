import { repeatedRange } from "../../readback/steps.ts";
import { openTools } from "../../spec/open-tools.ts";
import { type Exception, REQUESTER } from "../../spec/spec.ts";
import { clipped } from "../../text/shorten.ts";
import type { Briefing } from "../briefing.ts";
import { type Branch, branchesOf, type Place, placeAfter, placeSkippedTo } from "../flow.ts";
import { identifier } from "../names.ts";
import { Fields, narrowed, opposite, PROGRESS } from "./fields.ts";
import type { Condition, Field } from "./format.ts";
import type { Mode } from "./modes.ts";
import { FIXED, rank, type Stage } from "./stage.ts";

const MAX_LABEL = 60;

/** One mode's statuses, and the fields that move a lead among them. */
export class Pipeline {
  readonly stages: Stage[];
  readonly fields: Field[];
  private readonly built = new Map<string, Stage>();
  /** Each value of the progress field, with what it means. */
  private readonly events = new Map<string, string>();
  private readonly gates: Fields;

  constructor(
    private readonly briefing: Briefing,
    readonly mode: Mode,
    private readonly modes: Mode[],
  ) {
    const { spec, say, steps } = briefing;
    this.gates = new Fields(briefing, mode);
    for (const key of ["core_new", "core_contacted", "core_engaged"] as const) this.fixed(key);
    const own = [...steps.entries()].slice(mode.start, mode.end);
    for (const [index] of own) this.stepStage(index);
    this.lead(this.event("started", say("event.started")), mode.start);
    for (const [index, { endsWhen = "" }] of own) {
      const parts = { number: index + 1, clause: briefing.voice.clause(endsWhen), told: String(endsWhen !== "") };
      const done = this.event(`step_${index + 1}_done`, say("event.done", parts));
      this.lead(done, placeAfter(spec, index));
    }
    for (const branch of branchesOf(spec)) {
      const from = branch.from.filter((index) => mode.start <= index && index < mode.end);
      if (from.length > 0) this.branch({ ...branch, from });
    }
    this.stages = [...this.built.values()].sort((a, b) => rank(a) - rank(b));
    const meanings = [...this.events].map(([value, meaning]) => `${value}: ${meaning}`);
    const extraction_hints = [say("nexor.progress"), ...meanings].join("\n");
    const options = [...this.events.keys()];
    const progress = { key: PROGRESS, label: say("nexor.progressLabel"), required: true, options, extraction_hints };
    this.fields = [...this.gates.all(), { ...progress, type: "select" }];
  }

  private stepStage(index: number): Stage {
    const { briefing } = this;
    const step = briefing.steps[index] as Briefing["steps"][number];
    const key = `step_${index + 1}_${identifier(step.id, "_", 40)}`;
    const known = this.built.get(key);
    if (known) return known;
    const isPersons = step.by !== undefined && step.by !== REQUESTER;
    const earlier = briefing.voice.clause(briefing.steps[index - 1]?.endsWhen ?? "");
    const stage = this.add({
      key,
      step: index,
      label: clipped(`${index + 1}. ${step.text}`, MAX_LABEL),
      category: isPersons ? "paused" : "active",
      hint: briefing.say("nexor.stepHint", {
        number: index + 1,
        step: briefing.step(step),
        earlier,
        told: String(earlier !== ""),
      }),
      required: this.gates.requiredAt(index),
      tools: isPersons ? [] : this.toolsAt(index),
      executor: isPersons ? briefing.voice.person(step.by) : undefined,
      waitsForLead: step.by === REQUESTER,
    });
    this.handToPerson(step.reaches, [index]);
    return stage;
  }

  /** Routes an event to a place, by way of the tests of any steps there that may not apply. */
  private lead(conditions: Condition[], place: Place): void {
    const { spec, steps, say } = this.briefing;
    const step = place === "round" ? undefined : steps[place];
    if (place === "round") this.roundEnd().entries.push(conditions);
    else if (!step) {
      const closing = this.gates.closingTest();
      const done = this.fixed("done");
      done.required = [...this.gates.requiredAt(place), closing.field];
      done.entries.push([...conditions, closing]);
    } else if (place >= this.mode.end) {
      const { ref, number } = this.modes.find(({ start }) => start === place) as Mode;
      const [label, hint] = [say("nexor.transfer", { number }), say("nexor.transferHint", { number: place + 1 })];
      // Only a terminal that is `won` has its gate checked.
      const boundary = { key: `to_${ref}`, label, hint, transfersTo: ref, required: this.gates.requiredAt(place) };
      this.add({ ...boundary, category: "won" }).entries.push(conditions);
    } else {
      const test = this.gates.testFor(step, place);
      this.stepStage(place).entries.push(test ? narrowed(conditions, test) : conditions);
      if (test) this.lead([...conditions, opposite(test)], placeAfter(spec, place));
    }
  }

  private roundEnd(): Stage {
    const known = this.built.get("next_case");
    if (known) return known;
    const { spec, say } = this.briefing;
    const stage = this.fixed("next_case");
    const [from, through] = repeatedRange(spec);
    this.lead(this.event("another_case", say("event.another")), from);
    this.lead(this.event("no_more_cases", say("event.noMore")), through + 1);
    return stage;
  }

  private branch(branch: Branch): void {
    const { briefing } = this;
    const { say } = briefing;
    const { key, exception, own, from, inRound } = branch;
    const { then, to, reaches = [] } = exception;
    const when = briefing.voice.clause(exception.when);
    const hasTools = briefing.access.among(reaches).length > 0;
    const stays = then === "retry" || then === "continue";
    this.handToPerson(reaches, stays || then === "ask" ? from : []);
    if (stays && !hasTools) return;

    const label = (suffix = ""): string => `${clipped(when, MAX_LABEL)} (${key}${suffix})`;
    const hint = briefing.exception(exception, own).padEnd(20, ".");
    let event = this.event(key, say("event.exception", { when, steps: from.map((it) => it + 1).join(", ") }));
    if (hasTools) {
      const tools = this.toolsAt(from[0] ?? 0, exception);
      this.add({ key, label: label(), category: "active", hint, tools, required: [PROGRESS] }).entries.push(event);
      if (!stays) event = this.event(`${key}_done`, say("event.dealtWith", { status: key }));
    }
    if (then === "ask" || then === "handover") {
      const waitsForLead = then === "ask" && to === REQUESTER;
      // A case handed over in a round leaves the rest of the batch to go on.
      const category = waitsForLead || (then === "handover" && inRound) ? "active" : "paused";
      const executor = waitsForLead ? undefined : briefing.voice.person(to === REQUESTER ? undefined : to);
      const waiting = { key: `${key}_${then}`, label: label(`_${then}`), hint, executor, waitsForLead };
      this.add({ ...waiting, category, required: [PROGRESS] }).entries.push(event);
      if (then === "handover" && inRound) this.lead(this.event("handed_over", say("event.handedOver")), "round");
    }
    if (stays || then === "ask") this.resumable(from);
    if (then === "skip") this.lead(event, placeSkippedTo(briefing.spec, branch));
    if (then !== "stop" && then !== "finish") return;
    if (inRound) this.lead(event, "round");
    else this.fixed(then === "stop" ? "stopped" : "finished_early").entries.push(event);
  }

  /** Where a tool has been left out, the lead waits while a person does that part. */
  private handToPerson(tools: string[], from: number[]): void {
    const { access, say, spec, voice } = this.briefing;
    if (!tools.some((tool) => access.withheld.includes(tool))) return;
    if (!this.built.has("with_person")) {
      const stage = this.fixed("with_person");
      const approvers = spec.approvals.flatMap(({ approver }) => (approver && approver !== REQUESTER ? approver : []));
      stage.executor = [...new Set(approvers.map(voice.person))].join(", ") || voice.person(undefined);
      stage.entries.push(this.event("needs_person", say("event.needsPerson")));
    }
    this.resumable(from);
  }

  private resumable(steps: number[]): void {
    for (const index of steps) {
      const value = `step_${index + 1}_again`;
      if (this.events.has(value)) continue;
      const event = this.event(value, this.briefing.say("event.again", { number: index + 1 }));
      this.stepStage(index).entries.push(event);
    }
  }

  /** The same tools that Sayback's gate would open. */
  private toolsAt(index: number, exception?: Exception): string[] {
    const { spec, steps, access } = this.briefing;
    const done = steps.slice(0, index).map(({ id }) => id);
    const raised = exception && { exception, spent: [] };
    return access.among([...openTools(spec, { step: steps[index]?.id ?? "", done, raised })]);
  }

  private event(value: string, meaning: string): Condition[] {
    this.events.set(value, meaning);
    return [{ field: PROGRESS, operator: "=", value }];
  }

  private fixed(key: keyof typeof FIXED): Stage {
    const { say, voice } = this.briefing;
    const words = (suffix: "" | ".hint"): string => say(`status.${key}${suffix}`);
    const hint = key === "done" ? `${words(".hint")} ${this.briefing.closing()}` : words(".hint");
    const executor = FIXED[key] === "paused" ? voice.person(undefined) : undefined;
    return this.add({ key, label: words(""), hint, category: FIXED[key], executor });
  }

  private add(stage: Omit<Stage, "entries">): Stage {
    const known = this.built.get(stage.key);
    if (known) return known;
    const added = { ...stage, entries: [] };
    this.built.set(stage.key, added);
    if (stage.category === "paused") this.fixed("resumed");
    if (stage.waitsForLead) this.fixed("no_answer");
    return added;
  }
}
