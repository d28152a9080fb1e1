// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are references in a server's settings
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { toolsOf, withServer } from "../src/catalogue/catalogue.ts";
import { shapeOf } from "../src/catalogue/sample.ts";
import { conceal } from "../src/catalogue/secrets.ts";
import { listServer, Toolbox } from "../src/catalogue/toolbox.ts";
import { ROOT, sandbox } from "./support/cli.ts";
import { SCRIPTED, survivors } from "./support/tool-servers.ts";

async function connect(launch) {
  const source = { name: "desk", launch };
  const catalogue = withServer({ format: 1, servers: [] }, source, await listServer(source));
  const toolbox = new Toolbox(catalogue);
  onTestFinished(() => toolbox.close());
  return { toolbox, tools: Object.fromEntries(toolsOf(catalogue).map((tool) => [tool.name, tool])) };
}

const scripted = (...args) => ({ command: SCRIPTED[0], args: [SCRIPTED[1], ...args], env: {}, cwd: ROOT });

describe("a call", () => {
  test("ends in one of four ways, and a server that died is started again and leaves nothing", async () => {
    const pids = join(sandbox().dir, "pids");
    const { toolbox, tools } = await connect(scripted("busy", pids));
    const kinds = {};
    for (const name of ["fails", "refuses", "breaks", "sleeps", "dies", "environment"]) {
      kinds[name] = (await toolbox.call(tools[name], {}, { seconds: name === "sleeps" ? 0.2 : 20 })).kind;
    }
    expect(kinds).toEqual({
      fails: "toolError",
      refuses: "toolError",
      breaks: "unknown",
      sleeps: "unknown",
      dies: "unknown",
      environment: "result",
    });
    expect((await toolbox.call({ ...tools.fails, name: "other" }, {})).kind).toBe("notSent");
    await toolbox.close();
    expect(survivors(pids)).toEqual([]);
  });

  test("is not sent to a tool whose arguments or effect changed since approval", async () => {
    const { toolbox, tools } = await connect(scripted("plain"));
    const approved = { ...tools.environment, inputSchema: { type: "object", required: ["id"] } };
    expect(await toolbox.call(approved, {})).toMatchObject({
      kind: "notSent",
      reason: expect.stringContaining("arguments are different"),
    });
    expect(await toolbox.changes({ ...tools.environment, description: "Older." })).toEqual(["description"]);
  });

  test("goes to a server that has none of our environment", async () => {
    process.env.OPENAI_API_KEY = "made-up-for-this-test";
    onTestFinished(() => void delete process.env.OPENAI_API_KEY);
    const { toolbox, tools } = await connect({ ...scripted("plain"), env: { OWN: "yes" } });
    const { structuredContent } = (await toolbox.call(tools.environment, {})).reply;
    expect(structuredContent.OWN).toBe("yes");
    expect(structuredContent).not.toHaveProperty("OPENAI_API_KEY");
  });

  test("over HTTP is unknown if the line drops, and not sent if it is turned away or no one listens", async () => {
    const handler = createMcpHandler(() => {
      const server = new McpServer({ name: "desk", version: "1" });
      server.registerTool("ping", {}, async () => ({ content: [{ type: "text", text: "pong" }] }));
      return server;
    });
    let fault = "";
    const http = createServer(async (request, response) => {
      const body = await buffer(request);
      if (fault === "drop") return response.destroy();
      if (request.headers.authorization !== "Bearer right" || fault === "deny") return response.writeHead(401).end();
      const { method, headers } = request;
      const reply = await handler.fetch(new Request(url, { method, headers, body: body.length ? body : undefined }));
      response
        .writeHead(reply.status, { ...Object.fromEntries(reply.headers), connection: "close" })
        .end(await reply.text());
    });
    await once(http.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void http.close());
    const url = `http://127.0.0.1:${http.address().port}/mcp`;
    await expect(connect({ url, headers: {} })).rejects.toThrow("refused the credentials (HTTP 401)");
    const { toolbox, tools } = await connect({ url, headers: { Authorization: "Bearer right" } });
    const kinds = [];
    for (fault of ["", "drop", "deny", ""]) kinds.push((await toolbox.call(tools.ping, {})).kind);
    expect(kinds).toEqual(["result", "unknown", "notSent", "result"]);
    await once(http.close(), "close");
    expect(await toolbox.call(tools.ping, {})).toEqual({
      kind: "notSent",
      reason: "desk could not be reached (ECONNREFUSED).",
    });
  });
});

describe("what is stored of a server", () => {
  const stored = (args, env = {}) => conceal("s", { command: "npx", args, env, cwd: ROOT }).launch;

  test.each([
    [["--api-key", "hush"]],
    [["--token=hush"]],
    [["-p", "hush"]],
    [["server", "/hush"]],
    [["-e", "ANY=hush"]],
    [["--header", "X-Id: hush"]],
    [["X-Id:hush"]],
    [["postgres://me:hush@db/x"]],
    [["postgres://me:hush/a#b@db/x"]],
    [["https://h.test/mcp?k=hush"]],
    [["https://h.test/mcp?hush"]],
    [["https://h.test/s/hush9a8b7c6d/mcp"]],
    [["--config", '{"k":"hush"}']],
    [["-c", "K=hush server"]],
    [["sk-hush"]],
    [["hush4f9a2c77"]],
    [["Server=db;Password=hush"]],
    [["jdbc:x://db;password=hush"]],
    [["${K:-hush}"]],
    [["--url=https://me:hush@h.test"]],
    [["-y", "desk", "me", "hush"]],
    [["desk", "--verbose", "hush"]],
    [["desk", "--word=hush"]],
    [["desk", "-phush"]],
    [["desk", "hush.hush"]],
    [["desk", "hush/hush"]],
  ])("has no secret from %j", (args) => {
    expect(JSON.stringify(stored(args, { ANY: "hush", MIXED: "${A}hush" }))).not.toMatch(/hush/i);
  });

  test("keeps what is plainly no secret", () => {
    const args = [
      "-y",
      "@modelcontextprotocol/server-memory@2026.8.31",
      "./docs",
      "ghcr.io/acme/desk-mcp:v2",
      "--port=8080",
      "https://h.test:8443/v1/mcp",
      "--token",
      "${T}",
    ];
    const env = { FILE: join(ROOT, "new.json"), DEBUG: "true", KEY: "${KEY}" };
    expect(stored(args, env)).toMatchObject({ args, env });
  });
});

test.each([
  { "ana@example.test": { total: 1 } },
  { gift_card_8812345: { total: 1 } },
  { "3f2b8c1e-aaaa-4bbb-8ccc-0123456789ab": 1 },
  { A1: 1, B2: 2 },
  { cus_NffrFeUfNVxH: { total: 1 } },
  { "Ana Lima": { total: 1 } },
  { ana: { total: 1 }, rui: { total: 2 }, eva: { total: 3 } },
  { ana: { login: "ana" } },
])("a sample keeps no key of %j", (byId) => {
  expect(shapeOf({ address1: "x", byId })).toEqual({
    type: "object",
    properties: { address1: { type: "string" }, byId: { type: "object" } },
  });
});
