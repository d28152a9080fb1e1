import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readTrust } from "../src/store/trust.ts";
import { connect, refused, servedDesk, told } from "./support/hosting.ts";
import { survivors } from "./support/tool-servers.ts";
import { approvedAgent } from "./support/trusting.ts";

const SOON = { timeout: 15_000 };
const inbox = async (box, ...args) => expect((await box.run(["inbox", ...args])).code).toBe(0);

test("allowed calls pass through untouched, and the rest are blocked with the reason", async () => {
  const desk = await servedDesk("autonomous");
  const [host, direct] = await Promise.all([desk.host(), connect(desk.direct)]);
  const { tools } = await host.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["sayback_start_run", "files_write"]));
  expect(JSON.stringify(tools.filter(({ name }) => name.startsWith("sayback")))).not.toMatch(/anyOf|null/);
  expect(host.client.getInstructions()).toContain("sayback_start_run");

  expect(await host.write("early.txt")).toEqual(refused("no run is going"));
  expect(await host.call("sayback_start_run", { input: 7 })).toEqual(refused("input"));
  expect(await host.call("sayback_start_run", { input: "files.write" })).toEqual(told('<data>"files.write"'));
  expect(await host.write("early.txt")).toEqual(refused('Blocked[^]*step "read"'));
  expect(await host.call("sayback_finish_step", { step: "read" })).toEqual(refused("has succeeded yet"));
  writeFileSync(desk.path("scan.png"), Buffer.from([137, 80, 78, 71]));
  for (const [tool, file] of [
    ["read_text_file", "in.txt"],
    ["read_media_file", "scan.png"],
    ["read_text_file", "none"],
  ]) {
    expect(await host.raw(tool, { path: desk.path(file) })).toEqual(await direct.raw(tool, { path: desk.path(file) }));
  }
  expect(await host.call("sayback_finish_step", { step: "read" })).toEqual(told("Its tools: files_write"));
  const move = { source: desk.path("in.txt"), destination: desk.path("moved.txt") };
  expect(await host.call("move_file", move)).toEqual(refused("never"));
  expect(await host.call("edit_file", move)).toEqual(refused("Blocked"));
  const atOnce = await Promise.all([host.write("out.txt", "first"), host.write("out.txt", "second")]);
  expect(atOnce.map(({ isError }) => isError)).toEqual([false, true]);
  expect(await host.call("sayback_finish_step", { step: "file" })).toEqual(told("has ended"));
  expect(await host.write("late.txt")).toEqual(refused("has ended"));
  expect(["early.txt", "moved.txt", "late.txt"].filter((name) => existsSync(desk.path(name)))).toEqual([]);
  expect(readFileSync(desk.path("out.txt"), "utf8")).toBe("first");
  expect((await host.client.listTools()).tools).toEqual(tools);

  await Promise.all([host.client.close(), direct.client.close()]);
  expect(survivors(desk.pids)).toEqual([]);
  expect((await desk.box.run(["trail", "--verify"])).code).toBe(0);
});

test("a held call is approved from another process and made once, however often the host asks", async () => {
  const desk = await servedDesk("copilot");
  const host = await desk.host({ user: () => expect.unreachable() });
  await host.toFiling();
  for (const _ of [1, 2]) expect(await host.write("out.txt")).toEqual(refused("NOT been made.*item 1 in"));
  expect(await host.call("sayback_finish_step", { step: "file", note: "Approved" })).toEqual(refused("sayback_wait"));
  expect(await host.call("sayback_wait", { seconds: 0.3 })).toEqual(told("NOT been made"));
  expect(existsSync(desk.path("out.txt"))).toBe(false);

  await inbox(desk.box, "approve", "1");
  await expect.poll(() => existsSync(desk.path("out.txt")), SOON).toBe(true);
  await host.client.listTools();
  rmSync(desk.path("out.txt"));
  expect(await host.write("out.txt")).toEqual(told("^Successfully wrote"));
  expect(existsSync(desk.path("out.txt"))).toBe(false);

  await host.write("next.txt");
  const waiting = host.call("sayback_wait");
  await inbox(desk.box, "approve", "2");
  expect(await waiting).toEqual(told("approved[^]*Successfully wrote[^]*sayback_finish_step"));
  await host.write("last.txt");
  await inbox(desk.box, "reject", "3", "Not that one.");
  expect(await host.call("sayback_wait")).toEqual(told("a person said no"));
  expect(existsSync(desk.path("last.txt"))).toBe(false);
  expect(readTrust("filing").decisions.map(({ agreed }) => agreed)).toEqual([true, true, false]);
});

test.each(["legacy", "auto"])("the requester is asked by a form (%s protocol)", async (mode) => {
  const desk = await servedDesk("autonomous");
  const [forms, accept] = [[], (content) => ({ action: "accept", content })];
  const replies = [accept({ answer: "The blue one" }), { action: "cancel" }, accept({ confirm: true })];
  replies.push(accept({ confirm: true }), { action: "decline" });
  const host = await desk.host({ mode, user: (form) => forms.push(form.message) && replies.shift() });
  expect(host.client.getNegotiatedProtocolVersion() >= "2026").toBe(mode === "auto");
  await host.call("sayback_start_run");
  const asked = await host.call("sayback_raise_exception", { exception: "here-1", note: "Which folder?" });
  expect([asked, forms[0]]).toEqual([told("The blue one"), expect.stringContaining("Which folder?")]);
  await host.toFiling();

  expect(await host.write("a.letter", "Yours truly")).toEqual(refused("NOT been made"));
  expect(forms[1]).toMatch(/a\.letter.*Yours truly/s);
  expect(await host.call("sayback_wait")).toEqual(told("Successfully wrote"));
  expect(await host.write("b.letter")).toEqual(told("^Successfully wrote"));
  expect(await host.write("c.letter")).toEqual(refused("a person said no"));
  expect(["a", "b", "c"].map((name) => existsSync(desk.path(`${name}.letter`)))).toEqual([true, true, false]);
  expect(readTrust("filing").decisions).toEqual([]);
});

test("with no forms, the requester's confirmation goes to the inbox", async () => {
  const desk = await servedDesk("autonomous");
  const host = await desk.host();
  await host.toFiling();
  expect(await host.write("a.letter")).toEqual(refused("the user's own confirmation, as item 1"));
  await inbox(desk.box, "approve", "1");
  expect(await host.call("sayback_wait")).toEqual(told("Successfully wrote"));
});

test("a run outlives kill -9, and neither reconnecting nor starting again resets its counts", async () => {
  const desk = await servedDesk("autonomous");
  async function killed(host) {
    process.kill(host.pid, "SIGKILL");
    await expect.poll(() => survivors(desk.pids), SOON).toEqual([]);
  }
  const first = await desk.host();
  await first.toFiling({ input: "Three summaries", occurrence: "ticket-1" });
  for (const name of ["1.txt", "2.txt", "3.txt"]) await first.write(name);
  expect(await first.call("sayback_start_run")).toEqual(refused("is unfinished"));
  await killed(first);

  const second = await desk.host();
  expect(await second.call("sayback_start_run")).toEqual(refused("is unfinished"));
  expect(await second.write("1.txt")).toEqual(refused("Blocked"));
  expect(await second.write("4.txt")).toEqual(refused("NOT been made"));
  expect(await second.call("sayback_start_run")).toEqual(refused("a limit that a new run would reset"));
  await killed(second);

  await inbox(desk.box, "approve", "1");
  rmSync(desk.path("4.txt"));
  const third = await desk.host();
  expect(await third.write("4.txt")).toEqual(told("Successfully wrote"));
  expect(existsSync(desk.path("4.txt"))).toBe(false);
  expect(await third.call("sayback_resume_run")).toEqual(told('Three summaries[^]*You are at step "file"'));
  await third.call("sayback_finish_step", { step: "file" });
  expect(await third.call("sayback_start_run", { occurrence: "ticket-1" })).toEqual(
    told("^No run was started[^]*has ended"),
  );
  expect(await third.call("sayback_start_run")).toEqual(told('You are at step "read"'));
  expect((await desk.box.run(["runs", "--json"])).json().runs).toHaveLength(2);
});

test("stages reach a server that is running", async () => {
  const desk = await servedDesk(undefined);
  const host = await desk.host();
  const stage = async (...args) =>
    expect((await desk.box.run([args[0], "filing", ...args.slice(1), "--yes"])).code).toBe(0);
  expect(await host.call("sayback_start_run")).toEqual(refused("is a Draft[^]*sayback promote filing"));
  await stage("promote");
  await stage("promote", "--to", "autonomous");
  await host.toFiling();
  expect(await host.write("1.txt")).toEqual(told("Successfully"));
  await stage("demote", "--to", "draft");
  expect(await host.call("read_text_file", { path: desk.path("in.txt") })).toEqual(refused("is a Draft"));
  await stage("promote");
  expect(await host.write("2.txt")).toEqual(refused("NOT been made"));

  const lookOnly = { ...desk.spec, steps: desk.spec.steps.slice(0, 1) };
  approvedAgent("filing", lookOnly);
  await stage("promote");
  expect((await host.call("sayback_start_run")).text).not.toContain("write the summary");
  expect((await host.client.listTools()).tools.map(({ name }) => name)).not.toContain("files_write");
});

test("a held call parks its own round, and the batch goes on", async () => {
  const desk = await servedDesk("autonomous", {
    trigger: { kind: "manual" },
    repeat: { each: "letter", from: "file", through: "file" },
  });
  const host = await desk.host();
  await host.toFiling();
  await host.call("sayback_next_round", { item: "contract" });
  expect(await host.write("a.contract")).toEqual(refused("a yes from legal[^]*between rounds"));
  await host.call("sayback_next_round", { item: "note" });
  await inbox(desk.box, "approve", "1");
  expect(await host.write("b.txt")).toEqual(told(/^Successfully wrote to \S+b\.txt$/));
  expect(await host.call("sayback_finish_step", { step: "file" })).toEqual(
    told("wrote to \\S+a.contract[^]*of round 1"),
  );
  await host.call("sayback_finish_step", { step: "file" });
  expect(await host.call("sayback_next_round", { noMore: true })).toEqual(told("has ended"));
});

test("two connections keep to their own runs, and a signal leaves no child", async () => {
  const desk = await servedDesk("autonomous");
  const [one, other] = await Promise.all([desk.host(), desk.host()]);
  await one.toFiling();
  expect(await other.write("1.txt")).toEqual(refused("no run is going"));
  await other.toFiling();
  process.kill(one.pid, "SIGTERM");
  await other.client.close();
  await expect.poll(() => survivors(desk.pids), SOON).toEqual([]);
  expect(await (await desk.host()).write("1.txt")).toEqual(refused("2 are unfinished"));
});
