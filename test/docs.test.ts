import { cpSync, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { describe, expect, test } from "vitest";
import { withCommonFlags } from "../src/cli/command.ts";
import { ROOT, sandbox } from "./support/cli.ts";
import { argumentsIn, codeBlocks, PAGES, page, shownCommands } from "./support/docs.ts";
import { modelServer } from "./support/model-server.ts";
import { handOver, scriptedAgent } from "./support/scripted-agent.ts";
import { SCRIPTED } from "./support/tool-servers.ts";

const { addHome, ...groups } = Object.assign(
  {},
  ...Object.values(import.meta.glob("../src/cli/groups/*.ts", { eager: true })),
);

function commandTree() {
  const program = new Command("sayback").enablePositionalOptions().exitOverride();
  withCommonFlags(program.configureOutput({ writeErr() {} }), []);
  for (const [name, add] of Object.entries(groups)) if (name.startsWith("add")) add(program);
  addHome(program);
  return program;
}

/** Why Sayback would refuse these arguments, if it would. It stops short of acting on them. */
async function refusal(args) {
  const program = commandTree().hook("preAction", (root, command) => {
    throw new Error(command === root && root.args.length > 0 ? "no such command" : "");
  });
  return program.parseAsync(args, { from: "user" }).catch((error) => error.message);
}

/** For a command named in a sentence, which may leave arguments out. Gives the words that name nothing. */
function unknownWords(args) {
  const unknown = [];
  let command = commandTree();
  for (const word of args.slice(0, args.includes("--") ? args.indexOf("--") : undefined)) {
    const flag = word.match(/^\[?(--[\w-]+)/)?.[1];
    const inner = command.commands.find((it) => it.name() === word);
    const needsInner = command.commands.length > 0 && command.registeredArguments.length === 0 && word === args[0];
    if (inner) command = inner;
    else if (flag ? flag !== "--help" && !command.options.some((it) => it.long === flag) : needsInner)
      unknown.push(word);
  }
  return unknown.filter((word) => !["help", "--version"].includes(word));
}

const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("the checks refuse what Sayback would", async () => {
  expect(await refusal(["reed", "refunds"])).toBe("no such command");
  expect(await refusal(["read", "refunds", "--loud"])).toMatch(/unknown option/);
  expect(await refusal(["export", "refunds", "--to", "fax", "--out", "x"])).toMatch(/invalid/);
  expect(unknownWords(["reed", "--loud"])).toEqual(["reed", "--loud"]);
});

describe.each(PAGES)("%s", (path) => {
  const text = page(path);

  test("shows only commands and flags that exist", async () => {
    for (const args of shownCommands(text)) expect(await refusal(args), args.join(" ")).toBe("");
    for (const [, line] of text.matchAll(/`(sayback [^`]+)`/g))
      expect(unknownWords(argumentsIn(line)), line).toEqual([]);
    const { scripts } = JSON.parse(page("package.json"));
    for (const [, name] of text.matchAll(/npm run (?:-s )?([\w:-]+)/g)) expect(scripts).toHaveProperty([name]);
  });

  test("names only pages, sections and files that exist", () => {
    for (const [link, file, anchor] of text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(path), file) : path;
      expect(existsSync(join(ROOT, target)), link).toBe(true);
      if (anchor) expect(anchorsOf(page(target)), link).toContain(anchor);
    }
    for (const [, file] of text.matchAll(/`((?:src|test|bench|scripts|examples|questions|prompts)\/[\w./-]*)`/g)) {
      expect(existsSync(join(ROOT, file)), file).toBe(true);
    }
  });
});

test("the README lists every page", () => {
  for (const path of PAGES.slice(1)) expect(page("README.md")).toContain(`](${path})`);
});

test("the README's journey runs, from the demo to the inbox", { timeout: 180_000 }, async () => {
  const { url } = await modelServer((request) => scriptedAgent([handOver("This one needs a person.")])(request));
  const model = { SAYBACK_PROVIDER: "openai", SAYBACK_MODEL: "scripted", SAYBACK_BASE_URL: url };
  const box = sandbox();
  cpSync(join(ROOT, "examples"), join(box.dir, "examples"), { recursive: true });
  await box.run(["tools", "add", "--name", "shop", "--", ...SCRIPTED, "file", "examples/refund-requests/tools.json"]);

  // In place of what a person would answer at a terminal.
  const replies = { approve: ["--yes"], review: ["--right", "all"], promote: ["--yes"] };
  const printed = {};
  for (const args of shownCommands(page("README.md"))) {
    const env = args[0] === "simulate" || printed.simulate ? model : {};
    const { code, stdout, stderr } = await box.run([...args, ...(replies[args[0]] ?? [])], { env });
    expect(code, `${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
    printed[args[0]] = stdout;
  }
  expect(printed.read).toContain("at 250.01 I ask the shop manager");
  expect(printed.whatif).toMatch(/shop manager.*250/s);
  expect(existsSync(join(box.dir, "refunds/.mcp.json"))).toBe(true);
  expect(printed.promote).toContain("Copilot");
  expect(printed.inbox).toContain("This one needs a person.");
});

test("the specification's example gives the verdict that its rules call for", async () => {
  const text = page("docs/specification.md");
  const box = sandbox();
  box.write("deposits.yaml", codeBlocks(text, "yaml")[0]);
  box.write("calls.json", text.match(/^echo '(.*)' > calls.json$/m)[1]);
  const [whatif] = shownCommands(text);
  expect((await box.run([...whatif, "--json"])).json().verdict).toBe("approve");
});
