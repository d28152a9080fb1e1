import { Problem } from "../../problem.ts";
import { parseShaped } from "../../spec/document.ts";
import { allExceptions, namedTools } from "../../spec/elements.ts";
import { referenceFaults } from "../../spec/faults.ts";
import { isOutright } from "../../spec/guard.ts";
import { isCron } from "../../spec/schedule.ts";
import { emptyJob, type Job, type Spec, type Step, specSchema } from "../../spec/spec.ts";
import { newStepId } from "../../spec/step-ids.ts";
import type { Tool } from "../../spec/tool.ts";
import { oneLine, withPlainLineEnds } from "../../text/printable.ts";
import { clipped } from "../../text/shorten.ts";
import { LANGUAGES, type Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";
import type { Values } from "../needs.ts";
import { fixedLines } from "./body.ts";
import { type Header, PASSED_THROUGH, readHeader, stepNames, triggerOf } from "./format.ts";
import { addProse, languageOfLabels, type Prose, proseOf } from "./prose.ts";
import { jobInLines, type Told } from "./read-lines.ts";
import { readLine } from "./records.ts";
import { stopsWhen } from "./steps.ts";

const MAX_NAME = 200;

export interface Imported {
  spec: Spec;
  /** What the next export to FuseOne would otherwise ask for, and the settings that it should write again. */
  values: Values;
  settings: Record<string, unknown>;
  notes: string[];
}

interface Source {
  header: Header;
  language: Language;
  catalogue: Tool[];
}

/** An `.agent.md` file as a draft. Its tools are the catalogue's where that has them, and otherwise unclassified. */
export function importAgent(
  text: string,
  file: string,
  catalogue: Tool[],
  languages: { asked?: Language; usual: Language },
): Imported {
  const [, head, body = ""] = /^(\s*---[^\n]*\n(?:[\s\S]*?\n)??)---([\s\S]*)$/.exec(withPlainLineEnds(text)) ?? [];
  const plain = speaker(languages.asked ?? languages.usual, "exporting");
  if (!head) throw new Problem(plain("import.notAgent", { file }), plain("import.notAgent.next"));
  const header = parseShaped(head.replace(/---/, "#"), file, readHeader);
  const prose = proseOf(body);
  const own = LANGUAGES.find((it) => prose.some(({ line }) => readLine(line, it)?.language === it));
  const language = own ?? languages.asked ?? languageOfLabels(body) ?? languages.usual;
  const source = { header, language, catalogue };
  const exact = own && fromLines(source, prose);
  const spec = exact ?? specOf(source, { job: emptyJob(), leftOut: [] }, prose);
  if (!spec) throw new Problem(plain("import.notAgent", { file }), plain("import.notAgent.next"));

  const say = speaker(language, "exporting");
  const known = new Set(catalogue.map(({ name }) => name));
  const unknown = spec.tools.filter(({ name }) => !known.has(name)).length;
  const notes = [
    own && !exact && say("import.damaged"),
    !exact && say("import.prose"),
    unknown > 0 && say("import.unclassified", { count: unknown }),
    header.triggers.length > 1 && say("import.triggers"),
    spec.trigger.kind === "schedule" && !spec.trigger.cron && say("import.schedule"),
    header.steps.some(({ model, effort }) => model || effort) && say("import.stepModels"),
    !!(header.approvals ?? header.standing_approvals) && say("import.policies"),
  ];
  const given = (keys: string[]): [string, unknown][] =>
    keys.flatMap((key) => (header[key] ? [[key, header[key]]] : []));
  return {
    spec,
    values: Object.fromEntries(given(["company", "area", "provider", "model"]).map(([key, it]) => [key, String(it)])),
    settings: Object.fromEntries(given(PASSED_THROUGH)),
    notes: notes.filter((note) => typeof note === "string"),
  };
}

/** Undefined if the lines that an export wrote have been edited out of shape. */
function fromLines(source: Source, prose: Prose[]): Spec | undefined {
  const { language } = source;
  const fixed = Object.values(fixedLines(language)).flat();
  const rest = prose.filter(({ line }) => !readLine(line, language) && !fixed.includes(line));
  try {
    const told = jobInLines(
      prose.flatMap(({ line }) => readLine(line, language) ?? []),
      language,
    );
    return specOf(source, told, rest);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof TypeError) return undefined;
    throw error;
  }
}

/** The header is what FuseOne acts on, so it wins wherever the body tells it otherwise. */
function specOf({ header, language, catalogue }: Source, { job, leftOut }: Told, prose: Prose[]): Spec | undefined {
  const told = job.trigger;
  const { kind, cron, text: event } = triggerOf(header.triggers);
  const text = event && speaker(language, "briefing")("imported.event", { name: event });
  const agrees = told?.kind === kind || (kind === "manual" && told?.kind !== "conversation");
  const trigger = { kind, text, ...(agrees && told), cron: cron && isCron(cron) ? cron : undefined };
  const banned = job.never.flatMap(({ guard }) => (guard && isOutright(guard) ? guard.tools : []));
  const usable = header.steps.length > 0 ? header.steps.flatMap(({ reaches }) => reaches) : header.tools;
  const allowed = new Set([...usable, ...leftOut, ...banned]);
  const whole = addProse({ ...job, trigger, steps: stepsOf(header, job) }, prose, language);
  for (const element of [...whole.steps, ...allExceptions(whole)]) {
    element.reaches &&= element.reaches.filter((tool) => allowed.has(tool));
  }
  const byName = new Map(catalogue.map((tool) => [tool.name, tool]));
  const tools = [...new Set([...namedTools(whole), ...allowed, ...header.tools])].map(
    (name) => byName.get(name) ?? { name },
  );
  const name = clipped(header.name ?? "", MAX_NAME) || clipped(header.id, MAX_NAME);
  const { data } = specSchema.safeParse(JSON.parse(JSON.stringify({ format: 1, name, language, ...whole, tools })));
  return data && referenceFaults(data).length === 0 ? data : undefined;
}

function stepsOf(header: Header, job: Job): Step[] {
  const names = stepNames(job.steps);
  const placed = namedTools(job);
  const ids = job.steps.map(({ id }) => id);
  const matched = new Set<Step>();
  return header.steps.map(({ name, reaches, stops_when }, index) => {
    const text = oneLine(name ?? "") || String(index + 1);
    const inPlace = job.steps.length === header.steps.length && !header.steps.some((it) => it.name === names[index]);
    const known = job.steps[names.indexOf(text)];
    // A step that was only renamed is still the one that the body tells of.
    const told = [known, inPlace && job.steps[index]].find((it) => it && !matched.has(it)) || undefined;
    const step: Step = told
      ? { ...told, text: known ? told.text : text }
      : { id: newStepId(text, ids), text, reaches: [] };
    if (told) matched.add(told);
    else ids.push(step.id);
    const when = oneLine(stops_when ?? "");
    if (when && when !== stopsWhen(step)) step.exceptions = [...(step.exceptions ?? []), { when, then: "stop" }];
    return {
      ...step,
      reaches: [...new Set([...step.reaches, ...reaches.filter((tool) => !told || !placed.has(tool))])],
    };
  });
}
