import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { exportTo, settledUnasked } from "../src/export/export.ts";
import { TARGETS } from "../src/export/targets.ts";
import { parseSpec } from "../src/spec/file.ts";
import { SEEDED, specArbitrary } from "./support/arbitraries.ts";
import { agents, example, exported, request } from "./support/exporting.ts";

const [refunds, bikes, water, cakes] = [
  "refund-requests",
  "bike-workshop-line",
  "allotment-water-bills",
  "encomendas-de-bolo",
].map(example);

function forEveryAgent(check) {
  for (const [, spec] of agents) check(spec);
  fc.assert(fc.property(specArbitrary, check), { ...SEEDED, numRuns: 40 });
}

describe("nexor", () => {
  const COMPARE = { "=": (a, b) => a === b, "!=": (a, b) => a !== b, ">": (a, b) => a > b, "<=": (a, b) => a <= b };
  /** The statuses whose rules hold, as Nexor documents it: any group, all of its conditions, and a missing value fails. */
  const matching = ({ statuses }, saved) =>
    statuses
      .filter(({ transition_rules, required_field_keys = [] }) => {
        const holds = ({ field, operator, value }) => field in saved && COMPARE[operator](saved[field], value);
        const groups = transition_rules?.rule_groups ?? [];
        return (
          required_field_keys.every((key) => key in saved) && groups.some(({ conditions }) => conditions.every(holds))
        );
      })
      .map(({ key }) => key);
  const modes = (spec, values) => exported("nexor", spec, { values }).json("plan.json").plan.agents;

  test("whatever the agent reports leads to exactly one status", () => {
    forEveryAgent((spec) => {
      for (const mode of modes(spec)) {
        const progress = mode.fields.find(({ key }) => key === "progress");
        for (const side of [0, -1]) {
          const value = ({ type, options }) => options?.at(side) ?? { boolean: side === 0, number: side }[type] ?? "x";
          const saved = { ...Object.fromEntries(mode.fields.map((it) => [it.key, value(it)])), closing_met: true };
          for (const event of progress.options) expect(matching(mode, { ...saved, progress: event })).toHaveLength(1);
        }
      }
    });
  });

  test("a choice picks its step, and no step opens before the fact is saved", () => {
    const [mode] = modes(bikes, { modes: "none" });
    expect(matching(mode, { progress: "step_1_done" })).toEqual([]);
    expect(matching(mode, { progress: "step_1_done", reason: "a cancellation" })).toEqual(["step_4_cancel"]);
    expect(matching(mode, { progress: "step_2_done", reason: "a new repair" })).toEqual(["step_5_text_summary"]);
    expect(matching(mode, { progress: "step_5_done", reason: "a new repair", closing_met: false })).toEqual([]);
  });

  test("one mode quotes the operator, and without their words it is an open question", () => {
    const { plan } = exported("nexor", bikes, { values: { modes: "none", "one-mode": "Just the one." } }).json(
      "plan.json",
    );
    expect(plan.decomposition).toEqual({
      single_mode_explicitly_requested: true,
      operator_instruction: "Just the one.",
    });
    const draft = exportTo(TARGETS.nexor, request(bikes, { values: { modes: "none" } })).files[0].data.plan;
    expect(draft.decomposition).toBeUndefined();
    expect(draft.open_questions[0]).toContain("one single mode");
  });

  test("a change of tone is a terminal transfer, wired once both modes exist, and nothing is activated", () => {
    const result = exported("nexor", bikes, { values: { modes: "book-in" } });
    const calls = result.json("calls.json");
    const transfer = calls.findIndex(({ tool }) => tool === "update_workflow_status");
    const second = calls.findLastIndex(({ tool }) => tool === "create_workflow");
    expect(transfer).toBeGreaterThan(second);
    expect(calls[transfer].arguments).toMatchObject({ transfer_config: { target_workflow_id: calls[second].returns } });
    expect(calls[second].arguments.fields.map(({ key }) => key)).toContain("reason");
    expect(result.json("ledgers.json").connections).toContainEqual({
      source_agent_ref: "mode_1",
      source_status_key: calls[transfer].arguments.status_key,
      boundary_shape: "terminal transfer",
      target_agent_ref: "mode_2",
    });
    expect(JSON.stringify(calls.slice(3))).not.toMatch(/set_workflow_active|variable_refs|transfer_to_agent_ref/);
  });

  test("a mode cannot start inside a repeat, and a remembered step that has gone is asked again", () => {
    const [need] = settledUnasked(TARGETS.nexor, request(water, { values: { modes: "gone" } })).missing;
    expect(need.options.map(({ value }) => value)).toEqual(["read-meter", "post-totals"]);
  });

  test("every pause tells someone, and a wait for the lead times out", () => {
    forEveryAgent((spec) => {
      const { agents, status_webhooks } = exported("nexor", spec).json("plan.json").plan;
      const pauses = agents.flatMap(({ ref, statuses }) =>
        statuses.filter((it) => it.pause_bot).map(({ key }) => ref + key),
      );
      expect(status_webhooks.map((it) => it.agent_ref + it.status_key)).toEqual(expect.arrayContaining(pauses));
    });
    const [{ statuses }] = modes(bikes, { modes: "none", "wait-hours": "2" });
    expect(statuses.flatMap((it) => it.timeout_config ?? [])).toEqual([
      { timeout: 2, unit: "hours", target_status_key: "no_answer" },
    ]);
    expect(modes(cakes, { modes: "none" })[0].statuses[4]).toMatchObject({
      key: "step_2_avaliar_desenho",
      pause_bot: true,
    });
  });

  test("Nexor runs a tool itself where there is nothing to decide, and holds a once-only rule", () => {
    const made = (spec, name, values) =>
      exported("nexor", spec, { values: { modes: "none", ...values } })
        .json("calls.json")
        .find((it) => it.arguments.name === name).arguments;
    expect(made(water, "plots_tenanted")).toMatchObject({ auto_run_on_entry: true });
    expect(made(bikes, "tickets_open", { "token-variable": "SHOP_KEY" })).toMatchObject({
      call_once: true,
      available_in_statuses: ["step_2_book_in"],
      headers: { Authorization: "Bearer {{env.SHOP_KEY}}" },
    });
    const steps = [{ id: "ring", text: "ring the bell", reaches: ["bell"] }];
    const bell = parseSpec(JSON.stringify({ format: 1, name: "Bell", steps, tools: [{ name: "bell" }] }), "bell");
    const { config } = exported("nexor", bell)
      .json("calls.json")
      .find((it) => it.tool === "update_workflow_config").arguments;
    expect(config.status_automations).toMatchObject([{ on_status_key: "step_1_ring", tool: "bell" }]);
  });
});

describe("purpose", () => {
  const stagesOf = (spec, file = "purpose.json") => exported("purpose", spec).json(file).purpose.stages;
  /** The stages visited when the criteria take these values, and otherwise their first. */
  function walk(stages, values) {
    const visited = [stages[0]];
    while (!visited.at(-1).final && visited.length < 50) {
      const { id, criteria, transitions } = visited.at(-1);
      const value = (key) => values[id] ?? values[key] ?? criteria.find((it) => it.key === key).enum_values[0];
      const { target } = transitions.find(({ when }) => when.kind !== "enum_equals" || value(when.key) === when.value);
      visited.push(stages.find((stage) => stage.id === target));
    }
    return visited.map(({ id }) => id);
  }

  test("a choice goes straight to its step, and an exception wins over finishing", () => {
    const stages = stagesOf(bikes);
    expect(walk(stages, { reason: "a cancellation" })).toEqual([
      "do_ask_why",
      "check_2",
      "do_cancel",
      "do_text_summary",
      "closing",
    ]);
    expect(walk(stages, { do_book_in: "step_2_exception_1" }).slice(-2)).toEqual(["do_book_in", "step_2_exception_1"]);
  });

  test("an exception in a round ends only that round", () => {
    const visited = walk(stagesOf(water), { do_read_meter: "step_2_exception_2", another: "no" });
    expect(visited.slice(2)).toEqual(["step_2_exception_2", "next_case", "do_post_totals", "closing"]);
  });

  test("a run with no trouble ends at the closing criterion, in both variants", () => {
    forEveryAgent((spec) => {
      expect(walk(stagesOf(spec), { another: "no" }).at(-1)).toBe("closing");
      expect(stagesOf(spec, "purpose.linear.json").at(-1).id).toBe("closing");
    });
  });
});

describe("dialnexa", () => {
  const created = (spec, type) => exported("dialnexa", spec, { values: { type } }).json("create_agent.json");

  test("a menu has a key for each choice, and is offered only where the steps branch on one", () => {
    const { agent_type, ivr_menu } = created(bikes, "ivr");
    expect(agent_type).toBe("IVR_Agent");
    expect(ivr_menu.nodes.menu.prompt_text).toContain("For a cancellation, press 3.");
    expect(ivr_menu.nodes[ivr_menu.nodes.menu.edges[3]].kind).toBe("promote");
    expect(TARGETS.dialnexa.needs(request(refunds))[0].options.map(({ value }) => value)).toEqual(["single", "flow"]);
  });

  test("a flow has a persona, and a single prompt has everything in one", () => {
    expect(created(bikes, "flow")).toMatchObject({
      agent_type: "Conversational_Flow_Agent",
      agent_identity: expect.stringContaining("Bike workshop line"),
      agent_background: expect.stringContaining("`stands_free`"),
    });
    expect(created(bikes, "single")).not.toHaveProperty("agent_identity");
  });
});

describe("conduit", () => {
  test("an agent that lost a tool is inactive, and none is on autopilot", () => {
    const mode = (keep) => exported("conduit", refunds, { keep }).json("3-agent.json").operation_mode;
    expect([mode([]), mode(["payments.refund"])]).toEqual(["inactive", "copilot"]);
  });

  test("a tool's code sends a sound call once, and tells done from refused from unknown", async () => {
    const tools = exported("conduit", refunds, { keep: ["payments.refund"] }).json("1-custom-tools.json");
    const { code, parameters } = tools.find(({ name }) => name === "record-payments-refund");
    expect(parameters.amount).toMatchObject({ type: "number", required: true });
    const sound = { order_id: "A1", amount: 5, reason: "late" };
    async function call(params, reply) {
      const sent = [];
      const fetch = async (url, { body }) => sent.push([url, JSON.parse(body)]) && reply();
      const { rawData } = await runInNewContext(`${code}; main`, { fetch, AbortSignal })(params);
      return [rawData.success, sent];
    }
    const once = [["https://tools.example.com/agent/payments.refund", sound]];
    expect(await call(sound, () => Response.json({ paid: 5 }))).toEqual([true, once]);
    expect(await call(sound, () => Response.json({ success: false }))).toEqual([false, once]);
    expect(await call(sound, () => new Response("no", { status: 403 }))).toEqual([false, once]);
    expect(await call(sound, () => new Response("", { status: 502 }))).toEqual([null, once]);
    expect(await call(sound, () => Promise.reject(new Error("timed out")))).toEqual([null, once]);
    expect(await call({ ...sound, reason: "whim" })).toEqual([false, []]);
    expect(await call({ order_id: "A1" })).toEqual([false, []]);
  });
});

test("FuseOne can still reach a round's tools from its last step, and stops only to give up", () => {
  const { steps } = parse(
    exported("fuseone", water, { keep: ["bills.send"] })
      .text(".md")
      .split("---")[1],
  );
  expect(steps[2].reaches).toEqual(["bills.send", "meters.read"]);
  expect(steps[1].stops_when).toBe("the meter gives no reading");
});

test("Claude Code gets Sayback's server and no other route", () => {
  const result = exported("claude-code", refunds, { servers: ["shop tools"] });
  expect(result.json(".mcp.json")).toEqual({
    mcpServers: { sayback: { command: "sayback", args: ["serve", "the-agent"] } },
  });
  expect(parse(result.text(".md").split("---")[1]).tools).toBe("mcp__sayback__*");
  expect(result.json("settings.json").permissions.deny).toEqual(
    expect.arrayContaining(["Bash", "Write", "mcp__shop_tools"]),
  );
});
