import { escaped } from "../readback/html.ts";
import { hanging } from "../readback/text.ts";
import { caseInWords } from "../rehearsal/playing.ts";
import type { Spec } from "../spec/spec.ts";
import { excerpt } from "../text/shorten.ts";
import { speaker } from "../wording/wording.ts";
import { type BatteryResult, STATUSES, type Status, type Tried } from "./battery.ts";
import type { Faults } from "./check.ts";
import { faultsInWords } from "./words.ts";

const NAME_LENGTH = 60;
const MARKS: Record<Status, string> = { broke: "x", unfixed: "x", couldNotRun: "!", fixed: "+", held: "=" };

export function batteryToText({ spec, cases, retired, repeat }: BatteryResult, width?: number): string {
  const say = speaker(spec.language, "review");
  const lines = (tried: Tried): string[] => [
    hanging(
      tried.order
        ? nameOf(spec, tried)
        : excerpt(nameOf(spec, tried), (width ?? 80) - 4) + (tried.faults ? ` (${tried.id})` : ""),
      width,
      `  ${MARKS[tried.status]} `,
    ),
    ...(tried.faults && repeat > 1 ? [say("test.passes", { passes: tried.passes, repeat })] : [])
      .concat(tried.faults ? faultsInWords(spec, tried.faults) : [])
      .map((reason) => hanging(reason, width, "      ")),
  ];
  const groups = STATUSES.flatMap((status) => {
    const alike = cases.filter((it) => it.status === status);
    return alike.length > 0 ? [[say(`status.${status}`, { count: alike.length }), ...alike.flatMap(lines)]] : [];
  });
  const gone = [say("status.retired", { count: retired.length }), ...retired.map((id) => `  - ${id}`)];
  return [...groups, ...(retired.length > 0 ? [gone] : [])].map((group) => group.join("\n")).join("\n\n");
}

export function batteryToData({ spec, cases, ...rest }: BatteryResult): object {
  const counts = Object.fromEntries(
    STATUSES.map((status) => [status, cases.filter((it) => it.status === status).length]),
  );
  const told = cases.map((tried) => {
    const { id, status, passes, faults } = tried;
    return { id, name: nameOf(spec, tried), status, passes, reasons: faults ? faultsInWords(spec, faults) : [] };
  });
  return { ...rest, counts, cases: told };
}

/** It leaves the machine, where erasure cannot follow, so it holds ids and kinds of fault but nothing from a case. */
export function batteryToJunit({ agent, cases, retired }: BatteryResult): string {
  const entry = (id: string, tag?: string, type = "", message = ""): [string | undefined, string] => [
    tag,
    `    <testcase classname="${escaped(agent)}" name="${escaped(id)}">${
      tag ? `<${tag}${type && ` type="${type}"`} message="${escaped(message)}"/>` : ""
    }</testcase>`,
  ];
  const entries = [
    ...cases.map(({ id, status, faults }) =>
      faults ? entry(id, faults.hitch ? "error" : "failure", status, faultsInBrief(faults)) : entry(id),
    ),
    ...retired.map((id) => entry(id, "skipped", "", "retired: its data was erased")),
    ...(cases.length === 0 ? [entry("battery", "failure", "empty", "there is no reviewed case to run")] : []),
  ];
  const count = (tag: string): number => entries.filter(([own]) => own === tag).length;
  const totals = `tests="${entries.length}" failures="${count("failure")}" errors="${count("error")}"`;
  return [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `<testsuites ${totals}>`,
    `  <testsuite name="${escaped(agent)}" ${totals} skipped="${count("skipped")}">`,
    ...entries.map(([, xml]) => xml),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

function faultsInBrief({ orphans, unmet, hitch }: Faults): string {
  return [
    ...orphans.map(({ step }) => `step ${step} was removed`),
    ...unmet.map((it) => `not met: ${it.kind} ${("tool" in it && it.tool) || ""}`.trim()),
    ...(hitch ? [`could not run: ${hitch.cause}`] : []),
  ].join("; ");
}

function nameOf(spec: Spec, { order, place, regression: { case: one } }: Tried): string {
  const say = speaker(spec.language, "review");
  if (order) return say(`order.${order}.name`);
  if (place.kind === "run") return say("test.run", { text: excerpt(one.input || place.id, NAME_LENGTH) });
  return caseInWords(spec, Number(place.part), one, NAME_LENGTH);
}
