// Writes the first subflow of each of ABCD's ten flows (ASAPP Research, Chen et al., NAACL 2021) as a labelled
// interview, for `sayback eval`. Usage: tsx bench/public/support-flows.ts ABCD_DATA_FOLDER OUT_FOLDER
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { slug } from "../../src/text/fold.ts";

interface Subflow {
  actions: { button: string; text: string; subtext: string[] }[];
  instructions: string[];
}

const [from = "", out = ""] = process.argv.slice(2);
const read = (file: string) => JSON.parse(readFileSync(join(from, file), "utf8"));
const flows: Record<string, { subflows: Record<string, Subflow> }> = read("guidelines.json");
const actions: Record<string, Record<string, string[]>> = read("ontology.json").actions;

/** The buttons whose action is not simply their label in lower case. */
const RENAMED: Record<string, string> = {
  "membership-privileges": "membership",
  "select-answer": "select-faq",
  "notify-internal-team": "notify-team",
  "enter-detail": "enter-details",
};

// The data describes no action, so each tool has only its name and the names of its slots.
const tools = Object.values(actions).flatMap((group) =>
  Object.entries(group).map(([name, slots]) => ({
    name,
    inputSchema: { type: "object", properties: Object.fromEntries(slots.map((slot) => [slot, { type: "string" }])) },
  })),
);

function toolFor(button: string): string[] {
  const name = slug(button, 5);
  const candidates = [RENAMED[name], name, `search-${name}`];
  return tools
    .filter((tool) => tool.name === candidates.find((it) => tools.some((t) => t.name === it)))
    .map((t) => t.name);
}

function withoutHints(text: string): string {
  return text
    .replace(/\[[^\]]*\]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

for (const { subflows } of Object.values(flows)) {
  const [name, subflow] = Object.entries(subflows)[0] as [string, Subflow];
  const lines = subflow.actions.map(({ text, subtext }) => withoutHints([text, ...subtext].join(". ")));
  const answers = {
    trigger: `A customer starts a chat about: ${name}.`,
    reads: "What the customer tells me.",
    steps: [withoutHints(subflow.instructions[0] ?? ""), ...lines.map((line, index) => `${index + 1}. ${line}`)].join(
      "\n",
    ),
    exceptions: "Nothing else.",
    approvals: "Nothing.",
    closing: "The customer needs nothing more.",
    never: "Nothing.",
  };
  const steps = subflow.actions.map(({ button }, index) => ({
    quote: lines[index]?.slice(0, 50),
    reaches: toolFor(button),
  }));
  const folder = join(out, slug(name, 6));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "answers.yaml"), stringify({ name, language: "en", ...answers }));
  writeFileSync(join(folder, "tools.json"), JSON.stringify({ tools }));
  writeFileSync(join(folder, "expect.json"), JSON.stringify({ trigger: { kind: ["conversation"] }, steps }));
}
