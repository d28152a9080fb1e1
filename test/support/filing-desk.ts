import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toolsOf } from "../../src/catalogue/catalogue.ts";
import { writeCatalogue } from "../../src/catalogue/stored.ts";
import { listServer } from "../../src/catalogue/toolbox.ts";
import { parseSpec } from "../../src/spec/file.ts";
import { approvedAgent } from "./trusting.ts";

const SERVER = join(process.cwd(), "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
const USED = ["read_text_file", "read_media_file", "write_file", "move_file"];
const named = (name) => (name === "write_file" ? "files.write" : name);
const endsWith = (value) => [{ arg: "path", op: "endsWith", value }];

const JOB = {
  format: 1,
  name: "Filing",
  trigger: { kind: "conversation" },
  steps: [
    {
      id: "read",
      text: "read the letter",
      reaches: ["read_text_file", "read_media_file"],
      exceptions: [{ when: "it is unclear", then: "ask", to: "requester" }],
    },
    { id: "file", text: "write the summary", reaches: ["files.write", "move_file"] },
  ],
  approvals: [
    { text: "a contract", approver: "legal", guard: { tools: ["files.write"], where: endsWith(".contract") } },
    { text: "a letter", approver: "requester", guard: { tools: ["files.write"], where: endsWith(".letter") } },
    { text: "a fourth", approver: "legal", guard: { tools: ["files.write"], tally: { over: 3, within: "run" } } },
  ],
  never: [
    { text: "move a file", guard: { tools: ["move_file"] } },
    { text: "write it twice", guard: { tools: ["files.write"], tally: { over: 1, same: "path", within: "run" } } },
  ],
};

let listed: unknown[] | undefined;

/** An agent at work on the real filesystem server, over a folder in `dir`. Each server notes its pid in `pids`. */
export async function filingDesk(dir, stage, changes = {}) {
  const [folder, pids] = [join(realpathSync(dir), "files"), join(dir, "pids")];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "in.txt"), "Dear desk");
  const args = ["-c", 'echo $$ >> "$0"; exec "$@"', pids, process.execPath, SERVER, folder];
  const source = { name: "files", launch: { command: "sh", args, env: {}, cwd: dir } };
  listed ??= (await listServer(source)).filter(({ name }) => USED.includes(name));
  const catalogue = {
    format: 1,
    servers: [{ ...source, tools: listed.map((it) => ({ name: named(it.name), listed: it })) }],
  };
  writeCatalogue(catalogue);
  const spec = parseSpec(JSON.stringify({ ...JOB, tools: toolsOf(catalogue), ...changes }), "filing.yaml");
  const pinned = approvedAgent("filing", spec, { stage });
  return { ...pinned, pids, direct: { command: "sh", args }, path: (name) => join(folder, name) };
}
