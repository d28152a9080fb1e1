// How long the gate takes to judge each probe of the hard interviews. Run it with `npm run bench:gate`,
// which bundles it: tsx names every closure as it is made, and that alone doubles these times.
import { judge } from "../src/gate/judge.ts";
import { supposing, type WhatIf } from "../src/gate/whatif.ts";
import { hardInterviewNames, interview } from "../test/support/interviews.ts";

const TARGET_MICROSECONDS = 20;
const ROUNDS = 15;
const CALLS = 200;

const probes = hardInterviewNames.flatMap((name) => {
  const { reference, labels } = interview(name);
  const spec = reference();
  return labels.probes.map((probe: WhatIf & { verdict: string }) => {
    const { gate, situation } = supposing(spec, probe);
    const call = { tool: probe.tool, args: probe.args ?? {} };
    return { name, tool: probe.tool, verdict: probe.verdict, run: () => judge(gate, call, situation), best: Infinity };
  });
});

// Taken in turn, so that the code is warm for them all alike. The best round is the one that nothing interrupted.
for (let round = 0; round < ROUNDS; round++) {
  for (const probe of probes) {
    const began = performance.now();
    for (let call = 0; call < CALLS; call++) probe.run();
    probe.best = Math.min(probe.best, ((performance.now() - began) * 1000) / CALLS);
  }
}

const sorted = probes.toSorted((a, b) => b.best - a.best);
const over = sorted.filter(({ best }) => best >= TARGET_MICROSECONDS);
const wrong = probes.filter(({ run, verdict }) => run().verdict !== verdict);
console.table(sorted.slice(0, 5).map(({ name, tool, best }) => ({ name, tool, µs: Number(best.toFixed(1)) })));
console.log(`Median ${sorted[sorted.length >> 1]?.best.toFixed(1)} µs a call.`);
console.log(
  `Of ${probes.length} probes, ${over.length} take ${TARGET_MICROSECONDS} µs or more and ${wrong.length} get the wrong verdict.`,
);
process.exitCode = over.length + wrong.length > 0 ? 1 : 0;
