import { askText, type Dialog } from "../dialog/dialog.ts";
import { choose } from "../form/asking.ts";
import type { Spec } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { excerpt } from "../text/shorten.ts";
import { speaker } from "../wording/wording.ts";
import type { Case } from "./case.ts";
import { SCOPES, type Scope } from "./memory.ts";
import type { Filling } from "./played-world.ts";
import type { Gap } from "./rehearsal.ts";
import { askResult } from "./result-form.ts";
import { callInWords, tellerOf } from "./teller.ts";
import { valueInWords } from "./values.ts";

export interface Lack {
  number: number;
  case: Case;
  gap: Gap;
}

export type Played = { scope: Scope; filling: Filling } | "skip" | "enough";

const SHOWN = 280;

/** The author stands in for a tool or a person. `waiting` counts the cases that lack the same kind of thing. */
export function* playGap(spec: Spec, { number, case: one, gap }: Lack, waiting: number): Dialog<Played> {
  const say = speaker(spec.language, "rehearsal");
  const teller = tellerOf(spec);
  const { kind } = gap;
  const title =
    kind === "tool"
      ? say("play.tool", { call: excerpt(callInWords(teller, gap.tool, gap.args), SHOWN) })
      : say(`play.${kind}`, {
          who: teller.voice.person("to" in gap ? gap.to : undefined),
          asked: excerpt(gap.asked, SHOWN),
        });
  const help = [caseInWords(spec, number, one, SHOWN), waiting > 1 && say("play.waiting", { count: waiting })];
  const ways = ["tell", ...(kind === "person" ? [] : ["nothing" as const]), "skip", "enough"] as const;
  const way = yield* choose(
    { title, help: help.filter(Boolean).join("\n") },
    ways.map((value) => ({ value, label: say(`play.way.${value}`, { kind }) })),
  );
  if (way === "skip" || way === "enough") return way;

  const check = (text: string): string | undefined => (text.trim() ? undefined : say("play.empty"));
  const askWords = (): Dialog<string> => askText({ title: say("play.answer"), lines: "prose", check });
  const askScope = (scopes: readonly Scope[], details = ""): Dialog<Scope> =>
    choose(
      { title: say("play.scope"), help: say("play.scope.help") },
      scopes.map((value) => ({ value, label: say(`play.scope.${value}`, { details }) })),
    );
  if (kind === "message") {
    if (way === "tell") return { scope: "case", filling: { messages: [yield* askWords()] } };
    return { scope: yield* askScope(["case", "always"]), filling: { messages: [null] } };
  }
  if (kind === "person") {
    const filling = { answers: [{ step: gap.step, text: yield* askWords() }] };
    return { scope: yield* askScope(["case", "always"]), filling };
  }
  const { tool, args } = gap;
  const answer =
    way === "tell"
      ? yield* askResult(spec, teller.voice.tool(tool) as Tool, args)
      : { error: yield* askText({ title: say("play.error"), initial: say("play.error.usual"), check }) };
  const scopes = SCOPES.filter((scope) => scope !== "details" || Object.keys(args).length > 0);
  const scope = yield* askScope(scopes, valueInWords(teller.say, args, 50));
  return { scope, filling: { results: [{ tool, ...(scope === "details" && { args }), ...answer }] } };
}

export function caseInWords({ language }: Spec, number: number, { name, input }: Case, maxLength: number): string {
  const text = excerpt([name, input].filter(Boolean).join(": "), maxLength);
  return speaker(language, "rehearsal")(text ? "case" : "case.bare", { number, text });
}

export function* typeCase({ language, trigger }: Spec): Dialog<Case> {
  const say = speaker(language, "rehearsal");
  const { kind } = trigger;
  const mayBeEmpty = kind === "schedule" || kind === "manual";
  const check = (text: string): string | undefined => (mayBeEmpty || text.trim() ? undefined : say("play.empty"));
  const help = say("type.help", { mayBeEmpty: String(mayBeEmpty) });
  return { input: yield* askText({ title: say("type.title", { kind }), help, lines: "prose", check }) };
}
