import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { importAgent } from "../src/export/fuseone/import.ts";
import { SEEDED, specArbitrary } from "./support/arbitraries.ts";
import { sandbox } from "./support/cli.ts";
import { agents, example, examplePath, exported } from "./support/exporting.ts";

const FOREIGN = `---
id: lost-property
name: Lost property
company: ferry-co
area: deck
provider: mistral
model: mistral-small
effort: low
tools: [items.search, owners.write, spare.tool]
triggers:
  - { type: cron, schedule: "@daily" }
  - { type: event, "on": item.found }
emits: [owner.told]
steps:
  - { name: Match the item, reaches: [items.search], stops_when: nobody has reported it, effort: high }
  - { name: Tell the owner, reaches: [owners.write] }
budget: { micros: 90000 }
reply_locale: en-GB
---
Purpose
Reunite passengers with what they left
on board.

WHEN TO STOP
- The item is a passport.

never
- Post cash.
- Describe the item before the owner has.
`;

const read = (text, catalogue = []) => importAgent(text, "a.agent.md", catalogue, { usual: "en" });
/** What a specification says of the job, less its quotes and empty lists. */
const jobOf = ({ answers, tools, ...job }) =>
  JSON.parse(JSON.stringify(job, (key, it) => (key === "said" || it?.length === 0 ? undefined : it)));

function checkRoundTrip(spec) {
  const result = exported("fuseone", spec);
  // An agent with no tool of its own is given a spare one, which comes back too.
  if (result.values["any-tool"]) return;
  const back = read(result.text(".md"), spec.tools).spec;
  expect(jobOf(back)).toEqual(jobOf(spec));
  expect(spec.tools).toEqual(expect.arrayContaining(back.tools));
}

test("export and import again keeps the steps, tools, trigger, exceptions and rules", () => {
  for (const [, spec] of agents) checkRoundTrip(spec);
  fc.assert(fc.property(specArbitrary, checkRoundTrip), { ...SEEDED, numRuns: 100 });
});

test("bars, backslashes and spaces in a rule's value come back as they were", () => {
  const spec = example("refund-requests");
  const guard = { tools: ["mail.send"], where: [{ arg: "body", op: "contains", value: 'a |  "b"\\|\u00a0\n' }] };
  checkRoundTrip({ ...spec, never: [{ text: "say a | Test: b \\", guard }] });
});

test("what was changed in FuseOne wins over what Sayback wrote", () => {
  const text = exported("fuseone", example("refund-requests"))
    .text(".md")
    .replace("name: find the order", "name: look the order up")
    .replace("30 8 * * 1-5", "0 6 * * *")
    .replaceAll(/ +- handbook.search\n/g, "")
    .concat("Sign off with the shop's name.\n");
  const { steps, trigger, never } = read(text).spec;
  expect(steps[1]).toMatchObject({ id: "find-order", text: "look the order up", exceptions: [{ then: "stop" }] });
  expect(steps[2].reaches).toEqual([]);
  expect(trigger.cron).toBe("0 6 * * *");
  expect(never.at(-1).text).toContain("Sign off with the shop's name.");
});

test("a rule edited out of shape is kept as words, and the tool that it guarded stays out", () => {
  const { spec, notes } = read(
    exported("fuseone", example("refund-requests")).text(".md").replace('"op":">"', '"op":'),
  );
  expect(notes[0]).toContain("hides its exact rules");
  expect(spec.tools.map(({ name }) => name)).not.toContain("payments.refund");
  expect(JSON.stringify(spec)).toContain("a refund above 250");
});

test("another's agent loses none of its words, and its tools are unclassified", () => {
  const { spec, notes } = read(FOREIGN);
  expect(spec).toMatchObject({
    trigger: { kind: "schedule", cron: "0 0 * * *" },
    steps: [
      {
        text: "Match the item",
        reaches: ["items.search"],
        exceptions: [{ when: "nobody has reported it", then: "stop" }],
      },
      { text: "Tell the owner", reaches: ["owners.write"] },
    ],
    exceptions: [{ when: expect.stringContaining("The item is a passport."), then: "stop" }],
    never: [{ text: "Post cash." }, {}, { text: expect.stringContaining("what they left on board.") }],
  });
  expect(spec.tools.map(({ effect }) => effect)).toEqual(["destructive", "destructive", "destructive"]);
  expect(notes.join()).toMatch(/several ways to start.*own model or effort/);
  expect(read(`\n \n${FOREIGN.replaceAll("\n", "\r\n")}`).spec).toEqual(spec);
  expect(read(FOREIGN.replace("never\n", "Nunca\n")).spec.language).toBe("pt");
});

test("an imported agent can be read back, approved and exported with its settings, with nothing asked", async () => {
  const box = sandbox();
  const imported = await box.run(["import", box.write("a.agent.md", `\ufeff${FOREIGN}`), "--json"]);
  expect(imported.json().agent).toBe("lost-property");
  expect((await box.run(["read", "lost-property"])).stdout).toContain("nobody has reported it");
  expect((await box.run(["approve", "lost-property", "--yes"])).code).toBe(0);
  expect((await box.run(["export", "lost-property", "--to", "fuseone", "--out", "out"])).code).toBe(0);
  const { tools, steps, ...settings } = parse(FOREIGN.split("---")[1]);
  expect(parse(readFileSync(join(box.dir, "out/lost-property.agent.md"), "utf8").split("---")[1])).toMatchObject(
    settings,
  );
});

test.each([
  ["is not a FuseOne agent", "Just some notes."],
  ["line 3", "---\nid: a\nid: b\n---\nHello"],
  ["tools: this is missing", "---\nid: a\nsummary: a template\n---\nHello"],
])("a bad file is refused: %s", async (cause, text) => {
  const box = sandbox();
  const { code, stderr } = await box.run([
    "import",
    box.write("a.agent.md", text),
    "--tools",
    examplePath("refund-requests", "tools.json"),
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect((await box.run(["list", "--json"])).json().agents).toEqual([]);
});
