import { askText, type Dialog, pick } from "../dialog/dialog.ts";
import { DEFAULT_ANTHROPIC_MODEL, ROLES, type Role } from "../model/choose.ts";
import { isProvidersOwn } from "../model/connection.ts";
import type { Problem } from "../problem.ts";
import { CEILING_NAMES, ceilingsOf } from "../spend/money.ts";
import { tablePrice } from "../spend/price-table.ts";
import { isFree, type Price, priceToText, priceWithoutTable } from "../spend/prices.ts";
import { CEILING_KINDS, EFFORTS, type Effort, type SavedPrice, type Settings } from "../store/settings.ts";
import { moneyToText } from "../text/money.ts";
import { oneLine } from "../text/printable.ts";
import { type Plan, parseAmount, parseCurrency, parseRates, type Registration, withPlan } from "./plan.ts";
import { keySourceToText } from "./summary.ts";

const MODEL = "model:";

/** What a server said when it was asked for its models. */
export interface Offer {
  models: string[];
  problem?: Problem;
}

/** The rest of the wizard, once a server has answered or failed to. */
export function* askModel(
  settings: Settings,
  register: Registration,
  offer: Offer,
): Dialog<Plan | "retry" | "restart"> {
  const { connection, name } = register;
  const priced = (model: string, within = settings): Price | undefined =>
    priceWithoutTable({ ...connection, model }, within) ?? tablePrice({ ...connection, model });
  const picked = yield* pickModel(register, offer, priced);
  if (picked === "retry" || picked === "restart") return picked;
  const check = (text: string): string | undefined => (oneLine(text) ? undefined : "Type the model's name.");
  const model =
    picked === "type"
      ? oneLine(yield* askText({ title: "What is the model called?", check }))
      : picked.slice(MODEL.length);

  const roles = yield* askRoles();
  const url = new URL(connection.baseUrl);
  const effort = isProvidersOwn(connection.provider, url) ? yield* askEffort() : undefined;
  const plan: Plan = { register };
  for (const role of roles) plan[role] = { connection: name, model, effort };
  if (!priced(model)) plan.price = { model, host: url.host, ...(yield* askPrice(model)) };
  const price = priced(model, withPlan(settings, plan)) as Price;

  let asksCeilings = !isFree(price) && Object.values(ceilingsOf(settings)).some((it) => it.currency !== price.currency);
  for (; ; asksCeilings = true) {
    if (asksCeilings) plan.ceilings = yield* askCeilings(withPlan(settings, plan), price.currency);
    const ceilings = ceilingsOf(withPlan(settings, plan));
    const lines = [
      `${model} at ${url.host}, for ${roles.join(" and ")}${effort ? `, at ${effort} effort` : ""}, with ${keySourceToText(connection)}.`,
      `Price: ${priceToText(price)}.`,
      `Ceilings: ${CEILING_KINDS.map((kind) => `${moneyToText(ceilings[kind])} for ${CEILING_NAMES[kind]}`).join(", ")}.`,
    ];
    const action = yield* pick({
      title: "Save this?",
      help: lines.join(" "),
      options: [
        { value: "save", label: "Save" },
        { value: "ceilings", label: "Change the ceilings" },
        { value: "restart", label: "Start again" },
      ],
    });
    if (action !== "ceilings") return action === "save" ? plan : "restart";
  }
}

function pickModel(
  { connection }: Registration,
  { models, problem }: Offer,
  priced: (model: string) => Price | undefined,
): Dialog<string> {
  const best: string[] = models.filter((model) => model === DEFAULT_ANTHROPIC_MODEL);
  const listed = [...new Set([...best, ...models])].map((model) => ({
    value: MODEL + model,
    label: best.includes(model) ? `${model} (recommended)` : model,
    detail: `Price: ${priceToText(priced(model))}.`,
  }));
  const { host } = new URL(connection.baseUrl);
  const trouble = problem
    ? `${problem.message} ${problem.next}`
    : `${host} lists no model. Download or load one in it.`;
  return pick({
    ...(listed.length > 0 ? { title: "Which model?" } : { title: "There are no models to choose from", help: trouble }),
    options: [
      ...(listed.length > 0 ? listed : [{ value: "retry", label: "Try again" }]),
      { value: "type", label: "Type a model's name" },
      { value: "restart", label: "Choose another server or key" },
    ],
  });
}

function* askRoles(): Dialog<readonly Role[]> {
  const role = yield* pick<Role | "both">({
    title: "What is it for?",
    options: [
      { value: "both", label: "Authoring and agents" },
      { value: "authoring", label: "Authoring only", detail: "It reads an author's answers, and never sees a case." },
      { value: "agents", label: "Agents only", detail: "It does the job, in rehearsal and for real." },
    ],
  });
  return role === "both" ? ROLES : [role];
}

function* askEffort(): Dialog<Effort | undefined> {
  const effort = yield* pick<Effort | "usual">({
    title: "How hard should it think?",
    help: "More effort is slower and costs more.",
    options: [
      { value: "usual", label: "The usual (recommended)" },
      ...EFFORTS.map((value) => ({ value, label: value })),
    ],
  });
  return effort === "usual" ? undefined : effort;
}

function* askPrice(model: string): Dialog<Omit<SavedPrice, "model">> {
  const rates = yield* askText({
    title: `What does ${model} cost?`,
    help: "For a million tokens: in/out, or in/out/cache read/cache write. Give 0/0 if it is free.",
    example: "2/10",
    check: (text) => (parseRates(text) ? undefined : "Give two numbers with a slash between, such as 2/10."),
  });
  const currency = yield* askText({
    title: "In which currency?",
    initial: "USD",
    check: (text) => (parseCurrency(text) ? undefined : "Give a three-letter code, such as USD or EUR."),
  });
  return { ...(parseRates(rates) as SavedPrice), currency: parseCurrency(currency) as string };
}

function* askCeilings(settings: Settings, currency: string): Dialog<Plan["ceilings"]> {
  const ceilings = ceilingsOf(settings);
  for (const kind of CEILING_KINDS) {
    const text = yield* askText({
      title: `What is the most that ${CEILING_NAMES[kind]} may cost, in ${currency}?`,
      initial: String(ceilings[kind].amount),
      check: (typed) => (parseAmount(typed) === undefined ? "Give a plain number, such as 5 or 0.50." : undefined),
    });
    ceilings[kind] = { amount: parseAmount(text) as number, currency };
  }
  return ceilings;
}
