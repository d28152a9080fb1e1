import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseToolList } from "../../src/catalogue/catalogue.ts";
import { specOf } from "../../src/interview/draft.ts";
import { createInterview, untilAsking } from "../../src/interview/drive.ts";
import { newInterview } from "../../src/interview/interview.ts";
import { openQuestions } from "../../src/interview/report.ts";
import { viewOf } from "../../src/interview/view.ts";
import { ModelFailure } from "../../src/model/model.ts";
import { emptyJob } from "../../src/spec/spec.ts";
import { ROOT } from "./cli.ts";

export const SHOP_TOOLS = join(ROOT, "examples/refund-requests/tools.json");
export const catalogue = parseToolList(readFileSync(SHOP_TOOLS, "utf8"), SHOP_TOOLS);
const model = { name: "scripted", destination: { host: "example.test", local: false } };

export const ANSWERS = {
  trigger: "Whenever I am asked.",
  reads: "The order itself.",
  steps: "I find the order. I pay the refund.",
  exceptions: "If it is missing I stop.",
  approvals: "Above 250 goes to the manager.",
  closing: "The money has gone out.",
  never: "Never delete a customer.",
};

export const over = (value) => ({ tools: ["payments.refund"], where: [{ arg: "amount", op: ">", value }] });
export const FIND = { id: "find", text: "find the order", reaches: ["orders.get"], said: ["I find the order"] };
export const PAY = { id: "pay", text: "pay the refund", reaches: ["payments.refund"], said: ["I pay the refund"] };
export const MISSING = { when: "it is missing", then: "stop", said: ["If it is missing I stop"] };
export const LARGE = {
  text: "a large refund",
  approver: "the manager",
  guard: over(250),
  said: ["Above 250 goes to the manager"],
};
export const DELETE = {
  text: "delete a customer",
  guard: { tools: ["customers.delete"] },
  said: ["Never delete a customer"],
};

/** What a faultless model would make of ANSWERS. */
export const JOB = {
  trigger: { kind: "manual", text: "when asked", said: ["Whenever I am asked"] },
  reads: [{ text: "the order", tool: "orders.get", said: ["The order itself"] }],
  steps: [{ ...FIND, exceptions: [MISSING] }, PAY],
  exceptions: [],
  approvals: [LARGE],
  closing: { text: "the money is sent", said: ["The money has gone out"] },
  never: [DELETE],
};

/**
 * Gives those of a script's elements whose words are in the answers. The script can be changed between calls, and
 * `script.failing` (`{parts, kind}`) makes those parts fail.
 */
function scriptedTranslator(script) {
  const inputs = [];
  async function translate(input, onProgress) {
    inputs.push(input);
    const stands = (quote) => Object.values(input.answers).some((answer) => answer.includes(quote));
    const given = (elements = []) => [elements].flat().filter((element) => element.said.every(stands));
    const { setAside = [], unanchored, failing, ...parts } = { ...JOB, ...script };
    const part = (name) => (failing?.parts.includes(name) ? [] : given(parts[name]));
    const job = { ...emptyJob(), trigger: part("trigger")[0], closing: part("closing")[0] };
    for (const name of ["reads", "exceptions", "approvals", "never"]) job[name] = part(name);
    job.steps = part("steps").map((step) => ({
      ...step,
      exceptions: failing?.parts.includes("exceptions") ? undefined : given(step.exceptions),
    }));
    const failures = failing ? [{ parts: failing.parts, failure: new ModelFailure(failing.kind) }] : [];
    const plain = JSON.parse(JSON.stringify({ job, unanchored: given(unanchored), setAside: setAside.filter(stands) }));
    onProgress?.({ ...plain, failures });
    await script.held;
    return { ...plain, failures };
  }
  return { translate, known: () => ({}), inputs };
}

/** The machine, driven by the labels that an author would read. */
export async function sitting(script = {}, start = {}, input = {}) {
  const translator = scriptedTranslator(script);
  const interview = newInterview({ language: "en", timezone: "UTC", form: false, ...start });
  const actor = createInterview({ interview, catalogue, model, translator: async () => translator, ...input });
  actor.start();
  await untilAsking(actor);
  const context = () => actor.getSnapshot().context;
  const view = () => viewOf(actor.getSnapshot());

  async function send(event) {
    actor.send(event);
    await untilAsking(actor);
  }

  async function choose(...labels) {
    for (const label of labels) {
      const { title, options, actions } = view().prompt;
      const option = (options ?? actions)?.find((it) => it.label.toLowerCase().includes(label.toLowerCase()));
      if (!option) throw new Error(`"${title}" offers no "${label}": ${JSON.stringify(options ?? actions)}`);
      await send({ type: "reply", value: option.value });
    }
  }

  const reply = (value) => send({ type: "reply", value });
  return {
    ...{ actor, translator, context, view, send, choose, reply },
    state: () => actor.getSnapshot().value,
    title: () => view().prompt.title,
    spec: () => specOf(context()),
    open: () => openQuestions(context()),
    async change(question, answer) {
      await send({ type: "change", question });
      await reply(answer);
    },
  };
}

/** A sitting whose seven answers are given and read. */
export function answered(script = {}, answers = {}) {
  return sitting(script, { name: "Refunds", asking: [], answers: { ...ANSWERS, ...answers } });
}
