import { runTallies } from "../../src/runner/cases.ts";
import { courseOf } from "../../src/runner/course.ts";
import { startRun } from "../../src/runner/flow.ts";
import { driveRun } from "../../src/runner/loop.ts";
import { modelAt } from "./model-request.ts";
import { modelServer } from "./model-server.ts";
import { scriptedAgent } from "./scripted-agent.ts";

export const succeeds = (value) => ({ outcome: "succeeded", value });
export const approves = (hold) => ({ approved: true, from: hold.ofRequester ? "requester" : "staff" });

/** A world in memory. Every tool succeeds and every person is away, unless `parts` says otherwise. */
export function memoryWorld(spec, { stage = "autonomous", tool = () => succeeds({ ok: true }), ...people } = {}) {
  const asks = (name) => async (wait) => people[name]?.(wait);
  const world = {
    sent: [],
    told: [],
    /** The run as JSON, after each transition. */
    saves: [],
    commit(run, change) {
      const result = change({ tallies: runTallies(courseOf(spec, run)), stage: () => stage });
      world.saves.push(JSON.stringify(run));
      return result;
    },
    async call(call) {
      world.sent.push(call);
      return tool(call);
    },
    decide: asks("decide"),
    ask: asks("ask"),
    personStep: asks("personStep"),
    nextMessage: asks("nextMessage"),
    tell: (text) => world.told.push(text),
  };
  return world;
}

/** Plays turns through a real SDK. `resume` goes on from the last save, as another process would. */
export async function play(spec, turns, { provider = "openai", input = "A case.", limits, state, ...parts } = {}) {
  const server = await modelServer(scriptedAgent(turns));
  const world = memoryWorld(spec, parts);
  const run = state ?? startRun(spec, input);
  const result = await driveRun({ spec, state: run, model: modelAt(server, provider), world, limits });
  return {
    ...result,
    state: run,
    world,
    requests: server.requests,
    sent: world.sent.map(({ tool }) => tool),
    events: (kind) => run.events.filter((event) => event.kind === kind),
    resume: (more, next = {}) =>
      play(spec, more, { provider, ...parts, ...next, state: JSON.parse(world.saves.at(-1)) }),
  };
}
