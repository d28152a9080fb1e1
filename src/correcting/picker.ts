import { askText, type Dialog, pickMany } from "../dialog/dialog.ts";
import { readingsOf } from "../form/amount.ts";
import { askPhrase, brief, choose } from "../form/asking.ts";
import { fieldName } from "../form/condition.ts";
import type { FormContext } from "../form/context.ts";
import { askOutcome } from "../form/exception.ts";
import { askPerson } from "../form/people.ts";
import { askRule } from "../form/rule.ts";
import { asAction, asClause } from "../form/tidy.ts";
import { firstThose, pickTools, toolsNamed } from "../form/tools.ts";
import type { Args } from "../gate/call.ts";
import type { RuleKind } from "../readback/rule.ts";
import { callInWords, tellerOf } from "../rehearsal/teller.ts";
import { argumentsOf, type Field } from "../spec/fields.ts";
import type { Step } from "../spec/spec.ts";
import { capitalised } from "../text/letters.ts";
import { type Say, speaker } from "../wording/wording.ts";
import type { Change, Proposal } from "./change.ts";
import type { Aim } from "./expectation.ts";
import { type CallEvent, callsIn, firmArgs } from "./observed.ts";
import { setArgument } from "./pass.ts";
import type { Seen } from "./review.ts";

interface Picking {
  seen: Seen;
  step: Step;
  /** Those that it got to make at the step. */
  calls: CallEvent[];
  context: FormContext;
  say: Say<"review">;
}

type Picked = Dialog<Pick<Proposal, "expectations" | "change">>;

const WAYS = { asks, raises, neverCalls, blocked, calls, order };
const NEED_A_CALL = ["neverCalls", "blocked", "order"];

/** A correction made from lists, with no model. */
export function* pickCorrection(seen: Seen, step: Step, context: FormContext): Dialog<Proposal> {
  const say = speaker(context.language, "review");
  const calls = callsIn(seen.result.events).filter((call) => call.step === step.id && call.verdict !== "block");
  const ways = (Object.keys(WAYS) as (keyof typeof WAYS)[]).filter(
    (it) => calls.length > 0 || !NEED_A_CALL.includes(it),
  );
  const way = yield* choose(
    { title: say("way") },
    ways.map((value) => ({ value, label: say(`way.${value}`) })),
  );
  const picked = yield* WAYS[way]({ seen, step, calls, context, say });
  return { ...picked, step: step.id, words: picked.change?.words };
}

function* asks(picking: Picking): Picked {
  const { calls, context, say, seen } = picking;
  const changes = calls.filter(({ tool }) => tellerOf(seen.spec).voice.tool(tool)?.effect !== "read");
  if (changes.length > 0) {
    // With no details, so that it cannot pass by doing the same thing a little differently.
    const { tool } = yield* askCall({ ...picking, calls: changes });
    return { expectations: [{ kind: "asks", tool }], change: yield* askNewRule("approvals", picking) };
  }
  const words = yield* askWhen(picking);
  if (!words) return { expectations: [{ kind: "asks" }] };
  const to = yield* askPerson({ title: say("ask.whom") }, context, context.job.trigger?.kind === "conversation");
  const exception = { when: asClause(words, context), then: "ask" as const, to };
  return { expectations: [{ kind: "asks" }], change: { part: "exceptions", words, exception } };
}

function* raises(picking: Picking): Picked {
  const { step, context, say } = picking;
  const listed = [...(step.exceptions ?? []), ...context.job.exceptions];
  const known = yield* choose({ title: say("exception.which") }, [
    { value: undefined, label: say("exception.new") },
    ...listed.map((value) => ({ value, label: capitalised(brief(value.when)) })),
  ]);
  if (known) return { expectations: [{ kind: "raises", when: known.when, then: known.then }] };
  const words = yield* askPhrase({ title: say("when"), example: say("when.example") }, context);
  const exception = yield* askOutcome(asClause(words, context), step.id, context);
  const { when, then } = exception;
  return { expectations: [{ kind: "raises", when, then }], change: { part: "exceptions", words, exception } };
}

function* neverCalls(picking: Picking): Picked {
  const aim = yield* askAim(picking);
  const words = yield* askWhen(picking);
  const { context, step } = picking;
  const exception = words ? yield* askOutcome(asClause(words, context), step.id, context) : undefined;
  return {
    expectations: [{ kind: "neverCalls", ...aim }],
    change: exception && { part: "exceptions", words, exception },
  };
}

function* blocked(picking: Picking): Picked {
  const aim = yield* askAim(picking);
  return { expectations: [{ kind: "blocked", ...aim }], change: yield* askNewRule("never", picking) };
}

function* calls({ step, context, say }: Picking): Picked {
  const tools = firstThose(context.catalogue, ({ name }) => step.reaches.includes(name));
  const [tool] = toolsNamed(yield* pickTools({ title: say("tool.which"), tools }, context), context);
  if (!tool) return { expectations: [] };
  const fields = argumentsOf(tool).filter(({ type }) => type !== "other");
  const options = fields.map((field) => ({ value: field.path, label: capitalised(fieldName(field, context)) }));
  const chosen =
    fields.length > 0 ? yield* pickMany({ title: say("details"), options, none: say("details.none") }) : [];
  const args: Args = {};
  for (const field of fields)
    if (chosen.includes(field.path)) setArgument(args, field.path, yield* askValue(field, context));
  const words = yield* askPhrase({ title: say("reword"), help: say("reword.help"), initial: step.text }, context);
  const reaches = [...new Set([...step.reaches, tool.name])];
  const isSame = words === step.text && reaches.length === step.reaches.length;
  return {
    expectations: [{ kind: "calls", tool: tool.name, args }],
    change: isSame ? undefined : { part: "steps", words, step: { text: asAction(words, context), reaches } },
  };
}

function* order(picking: Picking): Picked {
  const { context, say, seen } = picking;
  const { tool } = yield* askCall(picking);
  const { voice } = tellerOf(seen.spec);
  const others = context.catalogue.filter(({ name }) => name !== tool);
  const tools = firstThose(others, ({ name }) => !!voice.tool(name));
  const [first] = yield* pickTools({ title: say("tool.first"), tools }, context);
  if (!first) return { expectations: [] };
  const { voice: all } = tellerOf({ ...seen.spec, tools: context.catalogue });
  const words = say("order.rule", { tool: all.tools([tool], "or"), first: all.tools([first], "or") });
  const rules = [{ text: words, guard: { tools: [tool], before: { any: [first] } } }];
  return { expectations: [{ kind: "order", first, tool }], change: { part: "never", words, rules } };
}

function askCall({ calls, seen, say }: Picking): Dialog<CallEvent> {
  const label = ({ tool, args }: CallEvent): string => brief(callInWords(tellerOf(seen.spec), tool, args));
  return choose(
    { title: say("call.which") },
    calls.map((value) => ({ value, label: label(value) })),
  );
}

/** Details single a call out only where the case has others to the same tool. */
function* askAim(picking: Picking): Dialog<Aim> {
  const { spec, case: one, result } = picking.seen;
  const call = yield* askCall(picking);
  const isAlone = callsIn(result.events).filter((it) => it.tool === call.tool && it.verdict !== "block").length === 1;
  return isAlone ? { tool: call.tool } : { tool: call.tool, args: firmArgs(spec, one, call) };
}

function askWhen({ context, say }: Picking): Dialog<string> {
  return askPhrase(
    { title: say("when"), help: say("noChange"), example: say("when.example"), optional: true },
    context,
  );
}

function* askNewRule(part: RuleKind, { context, say }: Picking): Dialog<Change | undefined> {
  const asking = { title: say(`rule.${part}`), help: say("noChange"), example: say(`rule.${part}.example`) };
  const words = yield* askPhrase({ ...asking, optional: true }, context);
  return words ? { part, words, rules: yield* askRule(part, words, context) } : undefined;
}

function* askValue(field: Field, context: FormContext): Dialog<unknown> {
  const title = capitalised(fieldName(field, context));
  const [form, story] = [speaker(context.language, "form"), speaker(context.language, "story")];
  const label = (value: unknown): string => (typeof value === "boolean" ? story(value ? "yes" : "no") : String(value));
  const among = <T>(asked: string, values: T[]): Dialog<T> =>
    choose(
      { title: asked },
      values.map((value) => ({ value, label: label(value) })),
    );
  if (field.values || field.type === "boolean") return yield* among(title, field.values ?? [true, false]);
  if (field.type !== "number") return yield* askPhrase({ title }, context);
  const typed = yield* askText({
    title,
    check: (text) => (readingsOf(text).length ? undefined : form("number.unread")),
  });
  return yield* among(form("number.which", { typed }), readingsOf(typed));
}
