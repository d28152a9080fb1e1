import { join } from "node:path";
import fc from "fast-check";
import { expect, inject, test } from "vitest";
import { ROOT } from "./support/cli.ts";
import { payingAgent } from "./support/paying.ts";

/** bench/kills.ts asks for more. */
const KILLS = inject("kills") ?? 10;
const timeout = KILLS * 20_000;
const SEED = 20270102;
const PRELOAD = `--require ${JSON.stringify(join(ROOT, "test/support/die-at.cjs"))}`;

test("kill -9 in run, park and approve: no write twice, no decision lost, a sound trail", { timeout }, async () => {
  const agent = await payingAgent();
  const dyingAt = (point, args) => agent.run([...args, "--json"], { env: { NODE_OPTIONS: PRELOAD, DIE_AT: point } });
  const draws = fc.sample(fc.noBias(fc.nat(1_000_000)), { seed: SEED, numRuns: KILLS * 20 });
  const points = {};
  const kills = { run: 0, approve: 0, resume: 0 };
  const killed = () => kills.run + kills.approve + kills.resume;

  /** Until a command has once been left to finish, it is not known how many points it has. */
  async function attempt(phase, args) {
    const most = points[phase === "resume" ? "approve" : phase];
    const result = await dyingAt(most && killed() < KILLS ? String(1 + (draws.pop() % most)) : "", args);
    if (result.code === null) kills[phase]++;
    else expect(result.code, result.stderr).toBe(0);
    if (!most) points[phase] = Number(/points: (\d+)/.exec(result.stderr)[1]);
    return result;
  }

  const bills = [];
  while (killed() < KILLS) {
    const path = agent.bill(`bill-${bills.length}.txt`);
    const deliver = ["run", "bills", path, "--id", path];
    // What dies is delivered again, and may die again.
    let parked = await attempt("run", deliver);
    if (parked.code === null) parked = await attempt("run", deliver);
    const { run, waiting } = parked.code === null ? await agent.json(...deliver) : parked.json();
    expect([waiting.map(({ kind }) => kind), agent.stamps(path)]).toEqual([["hold"], 0]);

    const approve = ["inbox", "approve", String(waiting[0].id)];
    const approval = await attempt("approve", approve);
    let last = approval.code === null ? await attempt("resume", deliver) : approval;
    let now = last.code === null ? await agent.json(...deliver) : last.json();
    if (now.status === "waiting") {
      // Asking again is right only if it died before it said that the yes was recorded.
      expect([approval.stderr, agent.stamps(path)]).toEqual(["", 0]);
      last = await agent.run([...approve, "--json"]);
      now = last.json();
    }
    bills.push({ path, run, ending: now.ending });
  }

  const { items, interrupted } = await agent.json("inbox");
  const decisions = (await agent.json("trail", "--kind", "decision", "--last", "10000")).entries;
  const actions = (await agent.json("trail", "--kind", "action", "--last", "10000")).entries;
  for (const { path, run, ending } of bills) {
    expect(agent.wasMoved(path)).toBe(false);
    expect(decisions.filter(({ facts }) => facts.run === run)).toHaveLength(1);
    expect(actions.filter(({ facts }) => facts.run === run && facts.verdict === "allow")).toHaveLength(1);
    if (ending.kind === "done") expect(agent.stamps(path)).toBe(1);
    else {
      expect(ending).toMatchObject({ kind: "handedOver", cause: "unknownOutcome" });
      expect(agent.stamps(path)).toBeLessThanOrEqual(1);
      expect(items.filter((item) => item.run === run)).toMatchObject([{ kind: "handOver" }]);
    }
  }
  expect(interrupted).toEqual([]);
  expect((await agent.json("runs", "--last", "10000")).runs).toHaveLength(bills.length);
  expect(await agent.json("trail", "--verify")).toMatchObject({ ok: true });

  const doubted = bills.filter(({ ending }) => ending.kind !== "done");
  const arrived = doubted.filter(({ path }) => agent.stamps(path) === 1).length;
  if (inject("kills")) console.log({ points, kills, runs: bills.length, toAPerson: doubted.length, arrived });
});
