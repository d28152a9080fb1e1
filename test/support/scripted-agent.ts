import { FINISH, HAND_OVER, NEXT_ROUND, RAISE, SAY } from "../../src/runner/control-tools.ts";

export const call = (name, args = {}) => ({ name, args });
export const finish = (step, facts?, more = {}) => call(FINISH, { step, facts, ...more });
/** `exception` is "here-1" for a step's first, and "any-1" for the first of those for any step. */
export const raise = (exception, note?) => call(RAISE, { exception, note });
export const round = (item) => call(NEXT_ROUND, { item });
export const noMore = () => call(NEXT_ROUND, { noMore: true });
export const handOver = (note = "I cannot do this.") => call(HAND_OVER, { note });
export const say = (message, expectReply = true) => call(SAY, { message, expectReply });

/**
 * A handler for `modelServer` that plays a run. Each turn is a move, a list of moves, plain text, a whole `Script`,
 * or a function from the request to one of those. Once they run out it writes plain text, and so the run fails.
 */
export function scriptedAgent(turns) {
  let next = 0;
  return (request) => {
    const planned = turns[next++] ?? "I have no more moves.";
    const turn = typeof planned === "function" ? planned(request) : planned;
    const script = Array.isArray(turn) ? { calls: turn } : turn.name ? { calls: [turn] } : turn;
    if (!script.calls) return script;
    // As a model would, it calls a tool by the name that it was shown.
    return { ...script, calls: script.calls.map(({ name, args }) => ({ name: name.replaceAll(".", "_"), args })) };
  };
}

/** Plays many runs at once. `turnsFor` is given a run's input, which must differ from run to run. */
export function scriptedAgents(turnsFor) {
  const agents = new Map();
  return (request) => {
    const input = JSON.parse(/^# What came in\n<data>(.*?)<\/data>/.exec(request.prompt)?.[1] ?? '""');
    if (!agents.has(input)) agents.set(input, scriptedAgent(turnsFor(input)));
    return agents.get(input)(request);
  };
}
