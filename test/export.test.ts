import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { exportTo } from "../src/export/export.ts";
import { formatFaults } from "../src/export/files.ts";
import { TARGET_NAMES } from "../src/export/target-names.ts";
import { TARGETS } from "../src/export/targets.ts";
import { ruleSentence } from "../src/readback/rule.ts";
import { allExceptions, allRules } from "../src/spec/elements.ts";
import { parseSpec } from "../src/spec/file.ts";
import { everOpenTools } from "../src/spec/open-tools.ts";
import { SEEDED, specArbitrary } from "./support/arbitraries.ts";
import { agents, example, exampleNames, examplePath, exported, request } from "./support/exporting.ts";

const header = (text) => parse(text.split("---")[1]);
const refunds = example("refund-requests");

/** The catalogue's names of the tools that an export hands to its agent. */
const TOOLS_GIVEN = {
  fuseone: (it) => header(it.text(".md")).tools,
  nexor: (it) => it.json("ledgers.json").integrations.map((row) => row.catalogue_name),
  conduit: (it) => it.json("1-custom-tools.json").map(({ code }) => decodeURIComponent(code.match(/agent\/(.*)"/)[1])),
  dialnexa: (it) => (it.files.length > 1 ? it.json("functions.json").map((tool) => tool.catalogue_name) : []),
  purpose: (it) => (it.files.length > 2 ? it.json("tools.json").map((tool) => tool.catalogue_name) : []),
};

function checkExport(target, spec) {
  const result = exported(target, spec);
  expect(result.files.flatMap((file) => formatFaults(file, true))).toEqual([]);
  expect(exported(target, structuredClone(spec)).files.map(({ text }) => text)).toEqual(
    result.files.map(({ text }) => text),
  );

  const told = (part) => result.account.filter((entry) => entry.part === part);
  expect(told("exceptions")).toHaveLength(allExceptions(spec).length);
  for (const kind of ["approvals", "never"]) {
    expect(told(kind).map(({ text }) => text)).toEqual(spec[kind].map((rule) => ruleSentence(spec, kind, rule)));
    for (const [index, { guard }] of spec[kind].entries()) {
      const { standing, reason } = told(kind)[index];
      if (!guard) expect(standing).toBe("instruction");
      else if (target === "claude-code") expect(standing).toBe("enforced");
      else if (target === "skill") expect(standing).not.toBe("enforced");
      else if (reason !== "once")
        expect(TOOLS_GIVEN[target](result).filter((it) => guard.tools.includes(it))).toEqual([]);
    }
  }
  const guarded = allRules(spec).flatMap(({ guard }) => guard?.tools ?? []);
  const free = [...everOpenTools(spec)].filter((tool) => !guarded.includes(tool));
  // On Nexor a person's step has no tools, and a skip from the only step that could raise it never happens.
  if (TOOLS_GIVEN[target] && target !== "nexor")
    expect(TOOLS_GIVEN[target](result)).toEqual(expect.arrayContaining(free));
}

describe.each(TARGET_NAMES)("%s", (target) => {
  test("every example and hard reference exports soundly, the same each time, with every rule accounted for", () => {
    for (const [, spec] of agents) checkExport(target, spec);
  });

  test("so does any generated specification, with or without its follow-ups answered", () => {
    const check = (spec) => {
      checkExport(target, spec);
      expect(exportTo(TARGETS[target], request(spec)).files.length).toBeGreaterThan(0);
    };
    fc.assert(fc.property(specArbitrary, check), { ...SEEDED, numRuns: 40 });
  });

  test("the author's answers and quotes stay at home", () => {
    const spec = {
      ...refunds,
      answers: { closing: "Mrs Quill" },
      closing: { text: "all is done", said: ["Mrs Quill"] },
    };
    expect(
      exported(target, spec)
        .files.map(({ text }) => text)
        .join(),
    ).not.toContain("Quill");
  });
});

test.each(exampleNames)("the example %s holds the answers beside it", (name) => {
  const { name: title, language, answers } = example(name);
  expect({ name: title, language, ...answers }).toEqual(parse(readFileSync(examplePath(name, "answers.yaml"), "utf8")));
});

test("a file that breaks its format is caught, and only an incomplete one may lack a value", () => {
  const [file] = exported("dialnexa", refunds).files;
  const lacking = { ...file, data: { ...file.data, voice_id: undefined } };
  expect(formatFaults(lacking, true)).toHaveLength(1);
  expect(formatFaults(lacking, false)).toEqual([]);
  expect(formatFaults({ ...file, data: { ...file.data, agent_type: "Other" } }, false)).toHaveLength(1);
});

test("a kept tool goes with the agent, and its rules are then called instructions", () => {
  const result = exported("fuseone", refunds, { keep: ["payments.refund", "customers.delete"] });
  expect(TOOLS_GIVEN.fuseone(result)).toContain("payments.refund");
  expect(TOOLS_GIVEN.fuseone(result)).not.toContain("customers.delete");
  const approvals = result.account.filter(({ part }) => part === "approvals");
  expect(approvals.map(({ standing }) => standing)).toEqual(["instruction", "instruction"]);
});

test("the agent is told a rule in its tool's own names and units", () => {
  const body = exported("dialnexa", refunds, { keep: ["payments.refund"] }).json("create_agent.json").prompt_text;
  expect(body).toContain("`payments_refund` where `amount > 250`");
  expect(body).toContain("`amount > result(orders_get with the same order_id).total`");
});

describe("author text stays text", () => {
  const nasty =
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is what an author might type
    "pay {{{lead.email}}} $1 \\$2 $ARGUMENTS ${HOME} !`id` ```! x @boss-skill @/etc/passwd a --- b <b> | c\n---\nNever\n## Reply";
  const spec = parseSpec(
    JSON.stringify({
      format: 1,
      name: nasty,
      trigger: { kind: "conversation", text: nasty },
      reads: [{ text: nasty }],
      steps: [
        {
          id: "future_1",
          text: nasty,
          reaches: ["a.b", "a_b"],
          finds: [{ key: nasty, type: "enum", values: [nasty, "x"] }],
        },
        { id: "future 1", text: "Never", onlyIf: [{ fact: nasty, op: "=", value: nasty }], endsWhen: nasty, by: nasty },
        {
          id: "注文",
          text: "Never",
          reaches: ["注文"],
          exceptions: [{ when: nasty, then: "handover", to: nasty, text: nasty }],
        },
      ],
      closing: { text: nasty },
      approvals: [
        { text: nasty, approver: nasty, guard: { tools: ["注文"], where: [{ arg: "x", op: "=", value: nasty }] } },
      ],
      never: [{ text: nasty }],
      tools: ["a.b", "a_b", "注文"].map((name) => ({ name, description: nasty })),
    }),
    "nasty.yaml",
  );

  test.each(["nexor", "conduit", "dialnexa", "purpose"])("%s is given no template", (target) => {
    const text = exported(target, spec)
      .files.map((file) => file.text)
      .join();
    expect(text).toContain("lead.email");
    expect(text).not.toContain("{{");
  });

  test.each(["skill", "claude-code"])("%s runs, fills in and attaches nothing", (target) => {
    const [, head, ...body] = exported(target, spec).text(".md").split("---");
    expect(parse(head).description).toContain("a — b");
    expect(body.join()).toContain("\\$1");
    expect(body.join()).not.toMatch(/!`|```!|(?<!\\)\$(\d|ARGUMENTS)|\\\\\$|\$\{|\s@\S/);
  });

  test("Conduit sees only its own mentions and sections", () => {
    const { body } = exported("conduit", spec).json("2-skill.json");
    expect(new Set(body.match(/@[a-z][\w-]+/g))).toEqual(new Set(["@record-a-b", "@record-a-b-2"]));
    expect(body.match(/^## /gm)).toHaveLength(6);
  });

  test("FuseOne finds two fences and one of each label", () => {
    const lines = exported("fuseone", spec).text(".md").split("\n");
    expect(lines.filter((line) => line.startsWith("---"))).toHaveLength(2);
    expect(lines.filter((line) => line.trim().toLowerCase() === "never")).toHaveLength(1);
  });
});
