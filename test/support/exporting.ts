import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { exportTo, settledUnasked } from "../../src/export/export.ts";
import { keyOf } from "../../src/export/needs.ts";
import { TARGETS } from "../../src/export/targets.ts";
import { parseSpec } from "../../src/spec/file.ts";
import { ROOT } from "./cli.ts";
import { hardInterviewNames, interview } from "./interviews.ts";

const ANSWERS = {
  words: "as we agreed",
  code: "code_1",
  slug: "north-shop",
  count: "48",
  address: "https://tools.example.com/agent",
  locale: "en-GB",
  timezone: "Europe/Lisbon",
};

export const exampleNames = readdirSync(join(ROOT, "examples")).filter((name) => !name.endsWith(".md"));
export const examplePath = (name, file = "agent.yaml") => join(ROOT, "examples", name, file);
export const example = (name) => parseSpec(readFileSync(examplePath(name), "utf8"), name);

/** The worked examples and the hard references, each with its name. */
export const agents = [
  ...exampleNames.map((name) => [name, example(name)]),
  ...hardInterviewNames.map((name) => [name, interview(name).reference()]),
];

export function request(spec, rest = {}) {
  return { id: "the-agent", spec, approved: true, values: {}, keep: [], servers: [], ...rest };
}

/** An export with every follow-up answered: by `values`, else by the last option or as many as it takes. */
export function exported(target, spec, { values = {}, ...rest } = {}) {
  const given = request(spec, { ...rest, values: { ...values } });
  for (;;) {
    const [need] = settledUnasked(TARGETS[target], given).missing;
    if (!need) break;
    const picked = need.options?.slice(-(need.many ?? 1)).map(({ value }) => value);
    given.values[keyOf(need)] = picked?.join(",") ?? ANSWERS[need.shape ?? "words"];
  }
  const result = exportTo(TARGETS[target], given);
  const file = (ending) => result.files.find(({ path }) => path.endsWith(ending));
  return { ...result, text: (ending) => file(ending).text, json: (ending) => JSON.parse(file(ending).text) };
}
