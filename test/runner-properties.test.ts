import fc from "fast-check";
import { expect, test } from "vitest";
import { whatIf } from "../src/gate/whatif.ts";
import { FINISH, NEXT_ROUND, RAISE } from "../src/runner/control-tools.ts";
import { startRun } from "../src/runner/flow.ts";
import { driveRun } from "../src/runner/loop.ts";
import { stepsOf } from "../src/spec/elements.ts";
import { digest } from "../src/text/digest.ts";
import { CHANGES, LOOKUPS, NUMBERS, SEEDED, specArbitrary, WORDS } from "./support/arbitraries.ts";
import { modelAt } from "./support/model-request.ts";
import { modelServer } from "./support/model-server.ts";
import { approves, memoryWorld, succeeds } from "./support/runs.ts";
import { call, finish, handOver, noMore, raise, round, say } from "./support/scripted-agent.ts";

const WRITES = CHANGES.map(({ name }) => name);
const LIMITS = { turns: 12 };

function picker(seed) {
  let count = 0;
  return (options) => options[Number.parseInt(digest([seed, count++]).slice(0, 6), 16) % options.length];
}

/** Mostly uses what it is offered, so that runs get somewhere, and sometimes anything at all. */
function randomTurn(pick, { tools, told }) {
  const text = told.join("\n");
  const step = /You are at step "(.*?)"/.exec(text)?.[1] ?? "step-1";
  const id = () => pick(["b1", "b2"]);
  const use = (name) =>
    call(name, { booking_id: id(), query: id(), guest: pick(WORDS), amount: pick([...NUMBERS, "lots"]) });
  const controls = {
    [FINISH]: () => finish(step, { late: pick([true, false]) }),
    [RAISE]: () => raise(pick(["here-1", "here-2", "any-1"])),
    [NEXT_ROUND]: () => pick([round(id()), round(id()), noMore()]),
  };
  const offered = tools.filter((name) => name in controls || !name.startsWith("sayback_"));
  const sensible = (name = pick(offered)) => controls[name]?.() ?? use(name);
  const wild = () => pick([use(pick([...LOOKUPS, ...CHANGES]).name), use(pick(WRITES)), say("Hello."), handOver()]);
  return {
    calls: Array.from({ length: pick([0, 1, 1, 2, 2, 3, 4]) }, () => pick([...Array(9).fill(sensible), wild])()),
  };
}

function randomWorld(spec, pick, stage) {
  const answer = () => pick([{ text: "Go on." }, { text: "Go on." }, { text: null }, undefined]);
  const found = () => succeeds({ total: pick(NUMBERS), status: pick(WORDS), owner: pick(WORDS), folder: "/rooms/" });
  return memoryWorld(spec, {
    stage,
    tool: () =>
      pick([...Array(10).fill(found()), { outcome: "failed", detail: "No." }, { outcome: "unknown", detail: "?" }]),
    decide: (hold) => pick([...Array(3).fill(approves(hold)), { ...approves(hold), approved: false }, undefined]),
    ask: answer,
    personStep: answer,
    nextMessage: answer,
  });
}

/** Checks each write that reached the world against the events alone. */
function checkWrites(spec, { events }, sent, stage) {
  expect(new Set(sent.map(({ id }) => id)).size).toBe(sent.length);
  const writes = sent.filter(({ tool }) => WRITES.includes(tool));
  for (const { id, tool, args, round } of writes) {
    const at = events.findIndex((it) => it.kind === "call" && it.call === id && it.verdict === "allow");
    expect(events[at]).toMatchObject({ tool, args, round });
    const before = events.slice(0, at);
    const here = before.filter((it) => it.round === round && it.step === events[at].step);
    const step = stepsOf(spec).find((it) => it.id === events[at].step);
    const ref = here.findLast((it) => it.kind === "raised")?.exception;
    const opened = ref && (ref.step ? step.exceptions : spec.exceptions)[ref.index].reaches;
    expect([...step.reaches, ...(opened ?? [])]).toContain(tool);
    expect(before.some((it) => it.kind === "roundEnded" && it.round === round)).toBe(false);

    const history = before
      .filter((it) => it.outcome === "succeeded" && (round === 0 || [0, round].includes(it.round)))
      .map((it) => ({ tool: it.tool, args: sent.find((made) => made.id === it.call).args, result: it.value }));
    const { verdict } = whatIf(spec, { tool, args, history });
    const isApproved = before.some((it) => it.kind === "decided" && it.call === id && it.approved);
    expect(isApproved ? ["allow", "approve"] : stage === "copilot" ? [] : ["allow"]).toContain(verdict);
  }
  return writes.length;
}

test.each(["anthropic", "openai"])(
  "through %s, a random model gets no forbidden write through, and a run killed at random sends none twice",
  async (provider) => {
    let pick: (options: unknown[]) => unknown;
    const model = modelAt(await modelServer((request) => randomTurn(pick, request)), provider);
    const seen = { writes: 0, kills: 0, kinds: new Set() };
    const property = fc.asyncProperty(specArbitrary, fc.nat(), async (spec, seed) => {
      pick = picker(seed);
      const stage = pick(["autonomous", "autonomous", "copilot"]);
      const world = randomWorld(spec, pick, stage);
      const killed = new Error("Killed.");
      const mortal = {
        ...world,
        commit(run, change) {
          if (pick([true, ...Array(19).fill(false)])) throw killed;
          return world.commit(run, change);
        },
      };
      let state = startRun(spec, "A booking.");
      world.saves.push(JSON.stringify(state));
      while (!state.ending) {
        await driveRun({ spec, state, model, world: mortal, limits: LIMITS }).catch((error) => {
          if (error !== killed) throw error;
          seen.kills++;
        });
        state = JSON.parse(world.saves.at(-1));
      }
      expect(state.rounds.every(({ ending, wait }) => ending && !wait)).toBe(true);
      expect(state.events.findIndex(({ kind }) => kind === "runEnded")).toBe(state.events.length - 1);
      seen.writes += checkWrites(spec, state, world.sent, stage);
      for (const { kind } of state.events) seen.kinds.add(kind);
    });
    await fc.assert(property, { seed: SEEDED.seed + provider.length, numRuns: 70, endOnFailure: true });
    expect(Math.min(seen.writes, seen.kills)).toBeGreaterThan(20);
    expect([...seen.kinds]).toEqual(
      expect.arrayContaining(["decided", "raised", "roundEnded", "stepSkipped", "answered"]),
    );
  },
  120_000,
);
