// A tool server for tests, on the wire and with no SDK, so that it can misbehave. Usage: tool-server.js MODE [FILE]
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [mode, file] = process.argv.slice(2);
const tool = (name) => ({ name, inputSchema: { type: "object" }, annotations: { readOnlyHint: true } });
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));

if (["hang", "crash", "junk", "empty", "loop", "busy"].includes(mode)) {
  // Neither it nor its own child goes when asked politely.
  const stubborn = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 60000)";
  const child = spawn(process.execPath, ["-e", stubborn], { stdio: "inherit" });
  process.on("SIGTERM", () => {});
  appendFileSync(file, `${process.pid}\n${child.pid}\n`);
}
if (mode === "crash") {
  console.error(`Error: the key ${process.env.DESK_KEY} was refused\n    at somewhere`);
  process.exit(7);
}
if (mode === "junk") console.log('Welcome to the \u001b[2Jdesk!\n{"not": "mcp"}');

function list(cursor) {
  if (mode === "empty") return { tools: [] };
  if (mode === "loop") return { tools: [tool("a")], nextCursor: cursor === "x" ? "y" : "x" };
  if (mode === "file") return JSON.parse(readFileSync(file, "utf8"));
  const names = ["environment", "fails", "refuses", "breaks", "sleeps", "dies"];
  const at = Number(cursor ?? 0);
  return { tools: names.slice(at, at + 2).map(tool), nextCursor: at + 2 < names.length ? String(at + 2) : undefined };
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (mode === "hang" || mode === "junk" || id === undefined) continue;
  if (method === "initialize") {
    const serverInfo = { name: "test", version: "1" };
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === "tools/list") send({ id, result: list(params?.cursor) });
  else if (params.name === "dies") process.exit(1);
  else if (params.name === "fails") send({ id, result: { isError: true, content: [{ type: "text", text: "no" }] } });
  else if (params.name === "refuses") send({ id, error: { code: -32602, message: "bad arguments" } });
  else if (params.name === "breaks") send({ id, error: { code: -32603, message: "internal" } });
  else if (params.name !== "sleeps") send({ id, result: { content: [], structuredContent: process.env } });
}
