import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";
import { sharedHome } from "./books.ts";
import { CLI } from "./cli.ts";
import { filingDesk } from "./filing-desk.ts";

/** The official client, connected until the test ends. `user` answers forms, and without one the host has none. */
export async function connect(launch, { user = undefined, mode = "legacy" } = {}) {
  const transport = new StdioClientTransport({ ...launch, stderr: "ignore" });
  const capabilities = user ? { elicitation: {} } : {};
  const client = new Client({ name: "host", version: "1" }, { capabilities, versionNegotiation: { mode } });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  if (user) client.setRequestHandler("elicitation/create", async ({ params }) => user(params));
  await client.connect(transport);
  onTestFinished(async () => {
    await client.close();
    expect(faults).toEqual([]);
  });
  const raw = (name, args = {}, options = undefined) => client.callTool({ name, arguments: args }, options);
  async function call(name, args = {}) {
    const { content, isError = false } = await raw(name, args);
    return { isError, text: content.map((block) => block.text).join("\n") };
  }
  return { client, raw, call, pid: transport.pid };
}

export async function servedDesk(stage, changes = {}) {
  const box = sharedHome({ scriptedDecisions: true });
  const desk = await filingDesk(box.dir, stage, changes);
  const launch = { command: process.execPath, args: [CLI, "serve", "filing"], env: box.env };
  async function host(options = {}) {
    const connected = await connect(launch, options);
    const write = (name, content = "Summary") => connected.call("files_write", { path: desk.path(name), content });
    /** Starts a run and takes it to the step that writes. */
    async function toFiling(args = {}) {
      await connected.call("sayback_start_run", args);
      await connected.call("read_text_file", { path: desk.path("in.txt") });
      return connected.call("sayback_finish_step", { step: "read" });
    }
    return { ...connected, write, toFiling };
  }
  return { ...desk, box, host };
}

export const refused = (words) => ({ isError: true, text: expect.stringMatching(words) });
export const told = (words) => ({ isError: false, text: expect.stringMatching(words) });
