import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseToolList, toolsOf, withServer } from "../src/catalogue/catalogue.ts";
import { toolInWords } from "../src/readback/tool-words.ts";
import { fitted } from "../src/text/fitted.ts";
import { sandbox } from "./support/cli.ts";
import { openTerminal } from "./support/terminal.ts";
import { FILESYSTEM, MEMORY, SCRIPTED, survivors } from "./support/tool-servers.ts";

const tools = (box, ...args) => box.run(["tools", args[0], "--json", ...args.slice(1)]);
const listed = async (box) => Object.fromEntries((await tools(box, "list")).json().tools.map((it) => [it.name, it]));
const settings = ([command, ...args], env) => ({ command, args, env });
const everythingStored = (box) =>
  readdirSync(box.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join();

const byId = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
const GET = {
  name: "get_parcel",
  description: "Look up a parcel.",
  inputSchema: byId,
  annotations: { readOnlyHint: true },
};
const SHIP = { name: "ship_parcel", description: "Ship a parcel.", inputSchema: byId };

describe("tools add", () => {
  test("takes real servers from a settings file, keeps namesakes apart, and samples by calling", async () => {
    const box = sandbox();
    const graph = box.write(
      "graph.jsonl",
      '{"type":"entity","name":"Quirino","entityType":"person","observations":[]}',
    );
    const mcpServers = {
      files: settings([...FILESYSTEM, "."]),
      archive: settings([...FILESYSTEM, box.dir]),
      memory: settings(MEMORY, { MEMORY_FILE_PATH: graph }),
      off: { command: "absent", disabled: true },
      absent: { command: "no-such-program" },
    };
    const added = await tools(
      box,
      "add",
      box.write("mcp.json", `// mine\n${JSON.stringify({ mcpServers }).replace(/}$/, ",}")}`),
    );
    expect([added.code, added.json().failed.map((it) => it.cause)]).toEqual([
      3,
      ["absent could not be started: there is no program called no-such-program."],
    ]);
    expect(await listed(box)).toMatchObject({
      read_text_file: { server: "files", effect: "read" },
      "archive.read_text_file": { server: "archive" },
      create_directory: { effect: "write" },
      write_file: { effect: "destructive" },
      read_graph: { server: "memory" },
    });
    const sampled = await tools(box, "sample", "read_graph", "--args", "{}");
    expect(sampled.json().fields).toContainEqual({ path: "entities.name", type: "text", list: true });
    expect(everythingStored(box)).not.toContain("Quirino");
    const write = await tools(box, "sample", "write_file", "--args", '{"path": "x", "content": ""}');
    expect([write.code, existsSync(join(box.dir, "x"))]).toEqual([2, false]);
  });

  test.each([
    ["an envelope", { jsonrpc: "2.0", id: 1, result: { tools: [GET] } }],
    ["a bare list", [GET]],
    ["comments", `/* saved */ {"tools": [\n\t${JSON.stringify(GET)}, // one\n]}`],
  ])("takes a saved list with %s", async (_, content) => {
    const box = sandbox();
    const { servers } = (await tools(box, "add", box.write("Depot.json", content))).json();
    expect(servers).toMatchObject([{ name: "depot", tools: [{ name: "get_parcel", effect: "read" }] }]);
  });

  test("stores and prints no secret, and finds it again in the file or the environment", async () => {
    const box = sandbox();
    const env = { DESK_KEY: "opensesame" };
    const mcpServers = {
      desk: settings([...SCRIPTED, "--plain", "--token", "opensesame"], env),
      bad: settings([...SCRIPTED, "crash", "pids"], env),
    };
    const file = box.write("mcp.json", { mcpServers });
    const runs = [
      await box.run(["tools", "add", file]),
      await box.run(["tools"]),
      await tools(box, "sample", "environment", "--args", "{}", "--keep", "DESK_KEY"),
    ];
    expect(runs[0].stderr).toContain("the key [hidden] was refused");
    expect(runs[2].json().fields).toContainEqual({ path: "DESK_KEY", type: "text", list: false });
    expect(JSON.stringify(runs) + everythingStored(box)).not.toContain("opensesame");
    rmSync(file);
    expect((await tools(box, "refresh")).stderr).toContain("desk needs SAYBACK_DESK_TOKEN, SAYBACK_DESK_DESK_KEY");
    expect(
      (await box.run(["tools", "refresh"], { env: { SAYBACK_DESK_TOKEN: "a", SAYBACK_DESK_DESK_KEY: "b" } })).code,
    ).toBe(0);
  });

  test.each([
    ["hang", /desk did not answer within 2 s\./],
    ["crash", /desk exited with code 7 before it answered\. It said: Error: the key/],
    ["junk", /It printed something that is not MCP: "Welcome to the desk!/],
    ["empty", /desk answered, but lists no tools\./],
    ["loop", /go round in a loop/],
  ])("explains a server that does: %s, and leaves no process", async (mode, message) => {
    const box = sandbox();
    const timeout = mode === "hang" || mode === "junk" ? "2" : "20";
    const { code, stderr } = await tools(
      box,
      "add",
      "--name",
      "desk",
      "--timeout",
      timeout,
      "--",
      ...SCRIPTED,
      mode,
      "pids",
    );
    expect([code, stderr]).toEqual([3, expect.stringMatching(message)]);
    expect([survivors(join(box.dir, "pids")), existsSync(box.home)]).toEqual([[], false]);
  });

  test("leaves no process when interrupted", async () => {
    const box = sandbox();
    const { child, done } = box.start(["tools", "add", "--", ...SCRIPTED, "hang", "pids"]);
    await expect.poll(() => readFileSync(join(box.dir, "pids"), "utf8"), { timeout: 10_000 }).toContain("\n");
    child.kill("SIGINT");
    await done;
    await expect.poll(() => survivors(join(box.dir, "pids"))).toEqual([]);
  });

  test("again keeps what the operator said unless the tool changed, and all of it is in the trail", async () => {
    const box = sandbox();
    await tools(box, "add", box.write("saved.json", [GET, SHIP]));
    await tools(box, "classify", "ship_parcel", "write");
    await box.run(["tools", "sample", "get_parcel", "--keep", "kg"], {
      input: '{"content": [{"type": "text", "text": "{\\"kg\\": 2}"}]}',
    });
    const add = (list) => tools(box, "add", "--", ...SCRIPTED, "file", box.write("live.json", { tools: list }));
    await add([GET, SHIP]);
    expect(await listed(box)).toMatchObject({
      get_parcel: { server: "tool", resultFields: ["kg"] },
      ship_parcel: { effect: "write" },
    });
    const { servers } = (await add([GET, { ...SHIP, description: "Ship and bill." }])).json();
    expect(servers).toMatchObject([{ name: "tool", refreshed: true, reset: ["ship_parcel"] }]);
    expect(await listed(box)).toMatchObject({ get_parcel: { sampled: true }, ship_parcel: { effect: "destructive" } });
    expect((await box.run(["trail", "--json"])).stdout).toMatch(
      /servers\.saved.*tools\.ship_parcel\.effect.*tools\.get_parcel\.sample/s,
    );
  });
});

describe("what reaches the catalogue", () => {
  const catalogue = (box) => readFileSync(join(box.home, "catalogue.json"), "utf8");

  test("no plain word of a command does, and the server is still started with it", async () => {
    const box = sandbox();
    const serve = (word, list) => [...SCRIPTED, "file", box.write(word, { tools: list }) && word];
    await tools(box, "add", box.write("mcp.json", { mcpServers: { desk: settings(serve("hunter", [GET])) } }));
    expect(everythingStored(box)).not.toContain("hunter");
    await tools(box, "add", "--", ...serve("swordfish", [SHIP]));
    await tools(box, "add", "--", ...serve("marlin", [{ ...SHIP, name: "weigh" }]));
    expect(catalogue(box) + (await box.run(["tools"])).stdout).not.toMatch(/hunter|swordfish|marlin/);
    const { servers, failed } = (await tools(box, "refresh")).json();
    expect([servers.map((it) => it.tools[0].name), failed]).toEqual([["get_parcel", "ship_parcel", "weigh"], []]);
  });

  test.each([
    [{ quirino: 3 }],
    [{ quirino: 3, ximena: null, total: 3 }],
    [[{ quirino: true }, { ximena: false }]],
    [{ quirino: { due: 1, paid: true }, ximena: { due: 2 } }],
    [{ count: 2, quirino: { due: 1 }, ximena: { due: 2 } }],
  ])("no name in a sample of %j does", async (owners) => {
    const box = sandbox();
    await tools(box, "add", box.write("depot.json", [GET]));
    const sampled = await tools(box, "sample", "get_parcel", "--result", box.write("r.json", { kg: 2, owners }));
    expect(sampled.json()).toMatchObject({ leftOut: expect.arrayContaining(["quirino"]) });
    expect((await listed(box)).get_parcel.resultFields).toContain("kg");
    expect(everythingStored(box)).not.toMatch(/quirino|ximena/);
  });

  test("at a terminal, the operator says which unfamiliar keys are fields", async () => {
    const box = sandbox();
    await tools(box, "add", box.write("depot.json", [GET]));
    const result = box.write("r.json", { id: "P", quirino: 3, owed: { eur: 1 } });
    const terminal = openTerminal(box, ["tools", "sample", "get_parcel", "--result", result]);
    await terminal.tick("quirino");
    await terminal.tick("eur");
    await terminal.press("enter");
    expect([await terminal.exitCode(), (await listed(box)).get_parcel.resultFields]).toEqual([0, ["id", "owed.eur"]]);
  });

  test("an edit by hand is in the trail", async () => {
    const box = sandbox();
    await tools(box, "add", box.write("depot.json", [GET, SHIP]));
    box.write("home/catalogue.json", catalogue(box).replace('"name": "ship_parcel",', '$& "effect": "read",'));
    await tools(box, "classify", "get_parcel", "write");
    const { entries } = (await box.run(["trail", "--json"])).json();
    expect(entries.map(({ facts }) => `${facts.setting} ${facts.by}`)).toEqual([
      "servers.depot command",
      "tools.ship_parcel.effect hand",
      "tools.get_parcel.effect command",
    ]);
  });
});

test("tools that an author would hear alike get titles of their own", () => {
  const words = (list) => list.map((tool) => toolInWords(tool));
  const twins = [GET, { ...GET, name: "get_old_parcel" }, SHIP];
  expect(words(parseToolList(JSON.stringify(twins), "tools.json"))).toEqual([
    "Get parcel: Look up a parcel",
    "Get old parcel: Look up a parcel",
    "Ship a parcel",
  ]);
  const both = ["north", "south"].reduce((sum, name) => withServer(sum, { name }, [GET]), { format: 1, servers: [] });
  expect(words(toolsOf(both))).toEqual(["North: Look up a parcel", "South: Look up a parcel"]);
});

describe("first contact", () => {
  test("shows the ways to add tools, and the settings files that are there", async () => {
    const box = sandbox();
    box.write(".mcp.json", "{}");
    for (const args of [["tools"], ["tools", "add"]]) {
      expect((await box.run(args)).stderr).toMatch(/add \.mcp\.json\n.*add -- npx.*add https:/s);
    }
  });

  test.each([
    [["npx", "-y", "some-server"], "goes after `--`"],
    [["tools.json", "--env", "A=b"], "--env goes only with a command"],
  ])("tools add %j is refused, not half obeyed", async (args, words) => {
    expect(await tools(sandbox(), "add", ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  });

  test("in a terminal a message breaks between words, and never inside a command", async () => {
    const terminal = openTerminal(sandbox(), ["tools", "classify", "get_parcel", "read"], { columns: 24 });
    await terminal.exitCode();
    expect(terminal.screen()).toBe(
      'The catalogue has no\ntool called\n"get_parcel".\nRun `sayback tools list`\nto see them.',
    );
    expect(fitted("  To go on: sayback run a-long-name --resume 12", 20)).toBe(
      "  To go on:\n  sayback run a-long-name --resume 12",
    );
  });
});

describe("an approved agent", () => {
  async function approved(never) {
    const box = sandbox();
    const spec = {
      format: 1,
      name: "Parcels",
      language: "en",
      trigger: { kind: "manual" },
      reads: [{ text: "the parcel" }],
      steps: [{ id: "ship", text: "ship the parcel", reaches: ["ship_parcel"] }],
      never: [never],
      tools: [SHIP],
    };
    expect((await box.run(["approve", box.write("a.json", spec), "--yes"])).code).toBe(0);
    return box;
  }

  test("is offered a new tool, and its author attaches it and makes an instruction a rule", async () => {
    const box = await approved({ text: "ship a parcel that is on hold" });
    await tools(box, "add", box.write("depot.json", [GET, SHIP]));
    const { offers } = (
      await tools(box, "sample", "get_parcel", "--result", box.write("r.json", { held: true }), "--keep", "held")
    ).json();
    expect(offers).toMatchObject([
      { agent: "parcels", waiting: [{ kind: "read", tool: "get_parcel" }, { kind: "instruction" }] },
    ]);
    const terminal = openTerminal(box, offers[0].next.split(" ").slice(1));
    await terminal.waitForPrompt("could the tools help with");
    await terminal.tick("on hold");
    await terminal.tick("the parcel");
    await terminal.press("enter");
    const rule = ["Ship a parcel", "Not when the record says so", "The one for the same", "Yes", "Yes"];
    for (const label of [...rule, "Look up a parcel", "hip the parcel", "Yes, approve it"])
      await terminal.choose(label);
    expect(await terminal.exitCode()).toBe(0);
    const verdict = async (held) => {
      const history = box.write("h.json", [{ tool: "get_parcel", args: { id: "P" }, result: { held } }]);
      return (
        await box.run(["whatif", "parcels", "ship_parcel", "--args", '{"id": "P"}', "--history", history, "--json"])
      ).json().verdict;
    };
    expect([await verdict(true), await verdict(false)]).toEqual(["block", "allow"]);
    expect(readFileSync(join(box.home, "agents/parcels/draft.yaml"), "utf8")).toMatch(/reaches:[^:]*get_parcel/);
  });

  test("is told of a tool that changed, and a rule that no longer fits is not called enforced", async () => {
    const box = await approved({
      text: "ship parcel X",
      guard: { tools: ["ship_parcel"], where: [{ arg: "id", op: "=", value: "X" }] },
    });
    await tools(box, "add", "--", ...SCRIPTED, "file", box.write("live.json", { tools: [SHIP] }));
    box.write("live.json", {
      tools: [{ ...SHIP, inputSchema: { type: "object", properties: { code: { type: "string" } } } }],
    });
    const { findings } = (await box.run(["doctor", "--json"])).json();
    expect(findings).toContainEqual(expect.objectContaining({ subject: "agent: parcels", status: "fail" }));
    const { changed } = (await tools(box, "refresh")).json();
    expect(changed).toMatchObject([
      { agent: "parcels", tool: "ship_parcel", changes: ["arguments"], stopsCalls: true },
    ]);
    const terminal = openTerminal(box, changed[0].next.split(" ").slice(1));
    await terminal.waitForPrompt("A tool has changed");
    await terminal.choose("None of these");
    await terminal.waitForPrompt("never: ship parcel X");
    expect(readFileSync(join(box.home, "agents/parcels/draft.yaml"), "utf8")).not.toContain("guard");
  });
});
