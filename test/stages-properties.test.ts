import fc from "fast-check";
import { expect, test } from "vitest";
import { prospectOf } from "../src/autonomy/promotion.ts";
import { afterDecision, entering, hasEarnedAutonomy, stageOf, toolStage } from "../src/autonomy/trust.ts";
import { refunds } from "./support/refunds.ts";

const version = fc.constantFrom("v1", "v2");
const happening = fc.oneof(
  { weight: 3, arbitrary: fc.record({ kind: fc.constantFrom("approve", "review", "test"), version }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("promote") }) },
  {
    weight: 24,
    arbitrary: fc.record({
      kind: fc.constant("decide"),
      version,
      approved: fc.nat(19).map((roll) => roll > 1),
      from: fc.constantFrom("staff", "staff", "staff", "requester"),
    }),
  },
);

test("whatever happens, trust rises only by promotion, on this version's own evidence", () => {
  const seen = { fell: 0, earned: 0, alone: 0 };
  const property = fc.property(fc.array(happening, { minLength: 400, maxLength: 500 }), (history) => {
    const has = { review: new Set(), test: new Set() };
    let [trust, approved, counted] = [undefined, undefined, []];
    for (const [call, it] of history.entries()) {
      const before = trust;
      if (it.kind === "approve") approved = it.version;
      else if (it.kind in has) has[it.kind].add(it.version);
      else if (it.kind === "promote") {
        const [isReviewed, batteryPassed] = [() => has.review.has(approved), () => has.test.has(approved)];
        const { kind } = prospectOf(trust, approved, { isSimulated: () => true, isReviewed, batteryPassed });
        if (kind === "lacks" || kind === "top") continue;
        expect(isReviewed() && batteryPassed()).toBe(true);
        expect(kind).toBe(before?.version === approved ? "autonomous" : "copilot");
        [trust, counted] = [entering(kind, approved), []];
      } else if (trust) {
        trust = afterDecision(trust, { ...it, call: String(call) });
        if (it.from === "staff" && it.version === trust.version) counted.push(it.approved);
        const share = (latest) => counted.slice(-latest).filter(Boolean).length / counted.slice(-latest).length;
        const falls = before.stage === "autonomous" && counted.length >= 5 && share(10) < 0.8;
        expect(trust.stage).toBe(falls ? "copilot" : before.stage);
        if (falls) counted = [];
        const earned = trust.stage === "copilot" && counted.length >= 20 && share(100) >= 0.95;
        expect(hasEarnedAutonomy(trust)).toBe(earned);
        seen.fell += Number(falls);
        seen.earned += Number(earned);
      }
      const at = (version, tool) => toolStage(trust, approved, { version, spec: refunds }, tool);
      const alone = ["v1", "v2"].filter((version) => at(version, "payments.refund") === "autonomous");
      expect(alone).toEqual(trust?.stage === "autonomous" && trust.version === approved ? [approved] : []);
      expect(at(approved, "orders.delete")).toBe("copilot");
      expect(stageOf(trust, approved) === "draft").toBe(!trust);
      seen.alone += alone.length;
    }
  });
  fc.assert(property, { seed: 7, numRuns: 25 });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
});

test.each([
  ["copilot", 19, 0, "copilot", false],
  ["copilot", 19, 1, "copilot", true],
  ["copilot", 18, 2, "copilot", false],
  ["autonomous", 0, 4, "autonomous", false],
  ["autonomous", 4, 1, "autonomous", false],
  ["autonomous", 3, 2, "copilot", false],
  ["autonomous", 90, 3, "copilot", false],
])("%s with %i yes and then %i no is %s; suggested: %s", (stage, yes, no, after, earned) => {
  let trust = entering(stage, "v");
  for (let call = 0; call < yes + no; call++) {
    trust = afterDecision(trust, { version: "v", call: String(call), approved: call < yes, from: "staff" });
  }
  expect([trust.stage, hasEarnedAutonomy(trust)]).toEqual([after, earned]);
});

test("a call that is held twice counts once, by its last decision", () => {
  const decided = { version: "v", call: "a", from: "staff" };
  const once = afterDecision(entering("copilot", "v"), { ...decided, approved: true });
  expect(afterDecision(once, { ...decided, approved: false }).decisions).toEqual([{ call: "a", agreed: false }]);
});
