import { expect, onTestFinished, test, vi } from "vitest";
import { specToYaml } from "../src/spec/file.ts";
import { saveApproved, saveDraft } from "../src/store/agents.ts";
import { sandbox } from "./support/cli.ts";
import { LIBRARY_TOOLS, libraryJob } from "./support/reading.ts";

const ID = "library-fines";

function stored(draft, approved) {
  const box = sandbox();
  vi.stubEnv("SAYBACK_HOME", box.home);
  onTestFinished(() => vi.unstubAllEnvs());
  saveDraft(ID, draft);
  if (approved) saveApproved(ID, approved);
  return box;
}

test("read says a file back, and names the next command", async () => {
  const { run, write } = sandbox();
  write("my job.yaml", specToYaml(libraryJob()));
  const { stdout, stderr, code } = await run(["read", "my job.yaml", "--said", "--diagram"]);
  expect(code).toBe(0);
  expect(stdout).toContain("1. First I find the loan, using “Fetch a loan”.\n   > You said: “pull up the loan”");
  expect(stdout).toContain("1. find the loan\n│\n2. waive the fine");
  expect(stderr).toContain("sayback approve 'my job.yaml'");
});

test("read and diff tell the draft from the approved version", async () => {
  const { run } = stored(libraryJob({ never: [{ text: "shout" }] }), libraryJob());
  const [draft, approved, diff] = await Promise.all(
    [["read"], ["read", "--approved"], ["diff"]].map(async (args) => (await run([...args, ID, "--json"])).json()),
  );
  expect(draft).toMatchObject({ status: "changed", readback: expect.stringContaining("never shout") });
  expect(approved).toMatchObject({ status: "approved", readback: expect.not.stringContaining("shout") });
  expect(diff).toMatchObject({ changed: true, approved: approved.digest, draft: draft.digest });
  expect(diff.changes).toEqual([{ text: "An instruction, new: I must never shout." }]);
});

test("diff says so when nothing has changed", async () => {
  const { run } = stored(libraryJob(), libraryJob());
  expect(await run(["diff", ID])).toMatchObject({ code: 0, stdout: "Nothing has changed since you approved me.\n" });
});

test.each([
  [["diff", ID], "has not been approved yet"],
  [["read", ID, "--approved"], "has not been approved yet"],
  [["read", ID, "--markdown", "--html"], "cannot be used with"],
  [["read", "nobody"], "no agent or file"],
])("%j is refused plainly", async (args, message) => {
  const result = await stored(libraryJob()).run(args);
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("escapes and markup in answers and tool descriptions stay text", async () => {
  const odd = "x \u001b[2J\u001b]0;t\u0007\u009b1m\u202e <img src=a> [b](https://c.example) {d}\n# e ``` </pre>";
  const guard = { tools: ["notices.send"], where: [{ arg: "to", op: "=", value: odd }] };
  const spec = libraryJob({
    name: odd,
    steps: [{ id: "a", text: odd, by: odd, said: [odd], reaches: ["notices.send"] }],
    exceptions: [{ when: odd, then: "ask", to: odd }],
    approvals: [{ text: odd, approver: odd, guard, said: [odd] }],
    tools: LIBRARY_TOOLS.map((tool) => ({ ...tool, description: odd })),
  });
  const { run } = stored(spec, libraryJob());
  const read = (...flags) => run(["read", ID, "--said", "--diagram", ...flags]);
  const outputs = await Promise.all([read(), read("--markdown"), read("--html"), read("--json"), run(["diff", ID])]);
  const [text, markdown, html] = outputs.map(({ stdout }) => stdout);
  for (const { stdout, code } of outputs) {
    expect(code).toBe(0);
    expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]|\\u001b/u);
  }
  expect(text).toContain("<img src=a> [b](https://c.example) {d} # e");
  expect(text).toContain("<U+001B>[2J");
  const outsideDiagram = markdown.replace(/^ {4}.*$/gm, "");
  expect(outsideDiagram).not.toMatch(/(?<!\\)[<[`]|(?<!\\):\/\/|^# e/m);
  const tags = new Set([...html.matchAll(/<([a-z0-9]+)/g)].map(([, tag]) => tag));
  expect([...tags].join(" ")).toBe("html head meta title style body header h1 p main h2 b input label span q pre");
  expect(html.match(/<\/pre>/g)).toHaveLength(1);
});
