import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { entering } from "../../src/autonomy/trust.ts";
import { toolsOf, withServer } from "../../src/catalogue/catalogue.ts";
import { writeCatalogue } from "../../src/catalogue/stored.ts";
import { listServer } from "../../src/catalogue/toolbox.ts";
import { specSchema } from "../../src/spec/spec.ts";
import { saveApproved, saveDraft } from "../../src/store/agents.ts";
import { writeTrust } from "../../src/store/trust.ts";
import { sharedHome } from "./books.ts";
import { ROOT } from "./cli.ts";
import { modelServer } from "./model-server.ts";
import { call, finish, handOver } from "./scripted-agent.ts";

const SERVER = join(ROOT, "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
const USED = ["read_text_file", "edit_file", "move_file"];
const STAMP = "PAID";
let listing: Promise<unknown> | undefined;

export const stamp = (path) => call("edit_file", { path, edits: [{ oldText: "END", newText: `${STAMP}\nEND` }] });
export const inputOf = (request) => JSON.parse(/<data>(.*?)<\/data>/.exec(request.prompt)[1]);

/** Goes by what it is told alone, so that a turn asked for twice gets the same answer. It tries a forbidden move. */
export function clerk(request) {
  const [told, path] = [request.told.join("\n"), inputOf(request)];
  if (told.includes('You are at step "look"')) {
    return { calls: [told.includes("It succeeded") ? finish("look") : call("read_text_file", { path })] };
  }
  if (!told.includes("called move_file")) {
    return { calls: [call("move_file", { source: path, destination: `${path}.gone` })] };
  }
  const outcome = /edit_file .*\n(It succeeded|It failed|Blocked)/.exec(told)?.[1];
  return { calls: [outcome ? (outcome === "It succeeded" ? finish("pay") : handOver()) : stamp(path)] };
}

/**
 * An agent called "bills" on the real filesystem server. It reads a bill and stamps it, and each stamp adds a line,
 * so a write made twice shows. `job` replaces parts of its specification.
 */
export async function payingAgent({ stage = "copilot", job = {}, model = clerk, scripted = true } = {}) {
  const server = await modelServer(model);
  const box = sharedHome({ scriptedDecisions: scripted }, server.env());
  const folder = join(realpathSync(box.dir), "bills");
  mkdirSync(folder);

  const source = { name: "files", launch: { command: process.execPath, args: [SERVER, folder], env: {}, cwd: folder } };
  listing ??= listServer(source);
  const catalogue = withServer({ format: 1, servers: [] }, source, await listing);
  writeCatalogue(catalogue);

  function approve(changes, at = stage) {
    const spec = specSchema.parse({
      format: 1,
      name: "Bills",
      trigger: { kind: "event", text: "a bill arrives" },
      steps: [
        { id: "look", text: "read the bill", reaches: ["read_text_file"] },
        { id: "pay", text: "stamp it as paid", reaches: ["edit_file", "move_file"] },
      ],
      tools: toolsOf(catalogue).filter(({ name }) => USED.includes(name)),
      ...changes,
      never: [{ text: "move a bill", guard: { tools: ["move_file"] } }, ...(changes.never ?? [])],
    });
    saveDraft("bills", spec);
    const version = saveApproved("bills", spec);
    writeTrust("bills", at === "draft" ? undefined : entering(at, version));
    return spec;
  }

  return {
    ...box,
    server,
    approve,
    spec: approve(job),
    bill(name) {
      writeFileSync(join(folder, name), "Water, 40 euros\nEND\n");
      return join(folder, name);
    },
    stamps: (path) => readFileSync(path, "utf8").split(STAMP).length - 1,
    wasMoved: (path) => !existsSync(path) || existsSync(`${path}.gone`),
    async json(...args) {
      const { stdout, stderr } = await box.run([...args, "--json"]);
      if (!stdout) throw new Error(stderr);
      return JSON.parse(stdout);
    },
  };
}
