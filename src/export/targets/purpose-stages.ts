import { repeatedRange } from "../../readback/steps.ts";
import type { Scalar } from "../../spec/guard.ts";
import type { Fact, Step } from "../../spec/spec.ts";
import { clipped } from "../../text/shorten.ts";
import type { Briefing } from "../briefing.ts";
import { factInWords } from "../contracts.ts";
import {
  type Branch,
  branchesOf,
  type Choice,
  choiceOf,
  factsOf,
  isEnding,
  type Place,
  placeAfter,
  placeSkippedTo,
} from "../flow.ts";
import { namer } from "../names.ts";
import type { Criterion, Stage, Transition } from "./purpose-format.ts";

const MAX_NAME = 80;
const [OUTCOME, DONE, APPLIES] = ["outcome", "done", "applies"];
const [CLOSING, ROUND] = ["closing", "next_case"];
// A boolean criterion only means "satisfied", so a yes or no has to be a choice.
const YES_OR_NO = ["yes", "no"];

/** The job as stages. Only `complete`, `enum_equals` and `default` are used: the rest need a dearer plan. */
export class Stages {
  private readonly stageId: (stepId: string) => string;
  private readonly factKey: (key: string) => string;
  /** The exceptions that leave their step. The rest are told in its description. */
  private readonly branches: Branch[];
  private readonly checks = new Map<number, Stage>();

  constructor(private readonly briefing: Briefing) {
    const { spec, steps } = briefing;
    this.stageId = namer(
      steps.map(({ id }) => id),
      "_",
      { reword: (id) => `do ${id}` },
    );
    this.factKey = namer(
      factsOf(spec).map(({ key }) => key),
      "_",
      { reserved: [OUTCOME, DONE, APPLIES] },
    );
    this.branches = branchesOf(spec).filter(({ exception: { then } }) => then === "skip" || isEnding(then));
  }

  /** For any plan. Every stage is passed through, so one that may be skipped cannot insist on its facts. */
  linear(): Stage[] {
    const { say, spec, steps } = this.briefing;
    const stages = steps.map((step, index) => {
      const mayBeSkipped = !!step.onlyIf?.length || this.branches.some(({ from }) => from.some((at) => at <= index));
      const facts = (step.finds ?? []).map((fact) => ({ ...this.criterion(fact), required: !mayBeSkipped }));
      const outcome = this.outcome(step, mayBeSkipped ? [DONE, "skipped"] : [DONE]);
      return { ...this.stepHead(step, index), criteria: [...facts, outcome] };
    });
    const again = spec.repeat ? [...this.briefing.repeat(), say("stage.goBack")] : [];
    return [...stages, { ...this.closing(), description: [...again, this.briefing.closing()].join(" ") }];
  }

  branching(): Stage[] {
    const { spec, steps } = this.briefing;
    // A first step that may not apply needs its check, though no transition leads there.
    this.entryTo(0);
    const main = steps.map((step, index) => this.stepStage(step, index));
    const exceptions = this.branches.map((branch) => this.exceptionStage(branch));
    const round = spec.repeat ? [this.roundStage()] : [];
    const inOrder = main.flatMap((stage, index) => [
      ...[this.checks.get(index) ?? []].flat(),
      stage,
      ...(placeAfter(spec, index) === "round" ? round : []),
    ]);
    return [...inOrder, ...exceptions, { ...this.closing(), final: true }];
  }

  private stepHead(step: Step, index: number): Pick<Stage, "id" | "name" | "description"> {
    const { briefing } = this;
    const exceptions = (step.exceptions ?? []).map((it) => briefing.exception(it, index));
    const description = [briefing.step(step), ...exceptions].join("\n");
    return { id: this.stageId(step.id), name: clipped(`${index + 1}. ${step.text}`, MAX_NAME), description };
  }

  private stepStage(step: Step, index: number): Stage {
    const head = this.stepHead(step, index);
    const branches = this.branches.filter(({ from }) => from.includes(index));
    const next = this.entryTo(placeAfter(this.briefing.spec, index), choiceOf(this.briefing.spec, step));
    return {
      ...head,
      criteria: [...(step.finds ?? []).map((fact) => this.criterion(fact)), this.outcome(step, [DONE], branches)],
      transitions: [
        ...branches.map(({ key, exception }) => equals(OUTCOME, key, key, exception.when)),
        { target: next, when: { kind: "complete" } },
        stay(head.id),
      ],
    };
  }

  /** The first stage that a run meets on its way to a place, given what is `known` from the step it leaves. */
  private entryTo(place: Place, known?: Choice): string {
    const { spec, steps } = this.briefing;
    if (place === "round") return ROUND;
    const step = steps[place];
    if (!step) return CLOSING;
    if (!step.onlyIf?.length) return this.stageId(step.id);
    const choice = choiceOf(spec, step);
    if (choice && choice.fact === known?.fact) {
      const applying = known.chosen.filter((value) => choice.chosen.includes(value));
      if (applying.length === 0) return this.entryTo(placeAfter(spec, place), known);
      if (applying.length === known.chosen.length) return this.stageId(step.id);
    }
    if (!this.checks.has(place)) this.checks.set(place, this.checkStage(step, place, choice));
    return `check_${place + 1}`;
  }

  /** A transition sees only its own stage's criteria, so what decides a branch is restated in a stage before it. */
  private checkStage(step: Step, index: number, choice?: Choice): Stage {
    const { say, spec } = this.briefing;
    const id = `check_${index + 1}`;
    const [own, after] = [this.stageId(step.id), placeAfter(spec, index)];
    const name = say("stage.check", { number: index + 1 });
    const criterion = choice
      ? this.criterion(choice.fact)
      : choiceAmong(APPLIES, name, YES_OR_NO, this.briefing.step(step));
    const routes = choice?.values.map((value) => {
      const target = choice.chosen.includes(value) ? own : this.entryTo(after, { ...choice, chosen: [value] });
      return equals(criterion.key, spelt(value), target);
    }) ?? [equals(APPLIES, "yes", own), equals(APPLIES, "no", this.entryTo(after))];
    return { id, name, description: say("stage.checkHow"), criteria: [criterion], transitions: [...routes, stay(id)] };
  }

  private exceptionStage(branch: Branch): Stage {
    const { spec, say } = this.briefing;
    const { key: id, exception, own, inRound } = branch;
    const stage = {
      id,
      name: clipped(say("stage.exception", { when: exception.when }), MAX_NAME),
      description: this.briefing.exception(exception, own),
      criteria: [{ label: say("stage.dealtWith"), key: DONE, type: "boolean" as const, required: true }],
    };
    if (exception.then !== "skip" && !inRound) return { ...stage, final: true };
    const target = exception.then === "skip" ? this.entryTo(placeSkippedTo(spec, branch)) : ROUND;
    return { ...stage, transitions: [{ target, when: { kind: "complete" } }, stay(id)] };
  }

  private roundStage(): Stage {
    const { say, spec } = this.briefing;
    const [from, through] = repeatedRange(spec);
    const name = say("stage.another");
    return {
      id: ROUND,
      name,
      description: this.briefing.repeat().join(""),
      criteria: [choiceAmong("another", name, YES_OR_NO)],
      transitions: [
        equals("another", "yes", this.entryTo(from)),
        equals("another", "no", this.entryTo(through + 1)),
        stay(ROUND),
      ],
    };
  }

  /** Stages displace `success_criteria`, so the closing criterion is the last stage's. */
  private closing(): Stage {
    const [name, description] = [this.briefing.say("stage.closing"), this.briefing.closing()];
    return {
      id: CLOSING,
      name,
      description,
      criteria: [{ label: name, key: DONE, type: "boolean", description, required: true }],
    };
  }

  private outcome(step: Step, values: string[], branches: Branch[] = []): Criterion {
    const { say, voice } = this.briefing;
    const done = step.endsWhen ? voice.clause(step.endsWhen) : say("stage.stepDone");
    const meanings = [
      `${DONE}: ${done}`,
      ...branches.map(({ key, exception }) => `${key}: ${voice.clause(exception.when)}`),
    ];
    return choiceAmong(
      OUTCOME,
      say("stage.outcome"),
      [...values, ...branches.map(({ key }) => key)],
      meanings.join("; "),
    );
  }

  private criterion(fact: Fact): Criterion {
    const [key, label] = [this.factKey(fact.key), factInWords(fact) || fact.key];
    const values = fact.type === "boolean" ? YES_OR_NO : [...new Set(fact.values)];
    if (values.length > 0) return choiceAmong(key, label, values);
    return { label, key, type: fact.type === "number" ? "number" : "text", required: true };
  }
}

function choiceAmong(key: string, label: string, enum_values: string[], description?: string): Criterion {
  return { label, key, type: "enum", description, enum_values, required: true };
}

function equals(key: string, value: string, target: string, label?: string): Transition {
  return { target, label: label && clipped(label, MAX_NAME), when: { kind: "enum_equals", key, value } };
}

/** A default that moved on would pass over the stage's criteria. */
function stay(id: string): Transition {
  return { target: id, when: { kind: "default" } };
}

function spelt(value: Scalar): string {
  return typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
}
