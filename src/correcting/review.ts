import type { Case } from "../rehearsal/case.ts";
import type { Rehearsal } from "../rehearsal/rehearsal.ts";
import { reportOf } from "../rehearsal/report/report.ts";
import { specDigest } from "../spec/file.ts";
import type { Spec } from "../spec/spec.ts";
import { batteryEntries, dropRegression, labelOf, readRegression, saveRegression } from "../store/battery.ts";
import { keptContent, keptValue, type Place, writeContent } from "../store/content.ts";
import { transaction } from "../store/database.ts";
import * as evidence from "../store/evidence.ts";
import { caseNumbers, casePlace, readCase, readResult, type Simulation, simulatedSpec } from "../store/simulations.ts";
import { digest } from "../text/digest.ts";
import { faultsIn, hitchIn, isClean } from "./check.ts";
import type { Correction, Regression } from "./expectation.ts";
import { observedIn } from "./observed.ts";

/** A case as the author is shown it: under the draft if it has been rehearsed so, and otherwise as first simulated. */
export interface Seen {
  number: number;
  place: Place;
  case: Case;
  spec: Spec;
  version: string;
  result: Rehearsal;
  /** What the author has said of this case before, in this simulation or another. */
  earlier?: Kept;
}

interface Kept {
  place: Place;
  regression: Regression;
}

/** Files what came of a simulation's case under a later version, with the case. */
export function saveRetake(place: Place, version: string, result: Rehearsal): void {
  writeContent(place, `result/${version}`, result);
}

/** The author's verdicts on one simulation, and what they mean for the battery and for the draft's evidence. */
export class Review {
  readonly version: string;
  private readonly simulated: Spec;
  /** By place, and by the digest of the case. */
  private readonly battery = new Map<string, Kept>();

  constructor(
    readonly simulation: Simulation,
    readonly draft: Spec,
  ) {
    this.version = specDigest(draft);
    this.simulated = simulatedSpec(simulation);
    for (const { place } of batteryEntries(simulation.agent)) {
      const regression = keptValue(readRegression(place));
      if (regression) this.index({ place, regression });
    }
  }

  seen(number: number): Seen | undefined {
    const { simulation } = this;
    const place = casePlace(simulation, number);
    const retake = this.isOlder() ? keptContent<Rehearsal>(place, `result/${this.version}`) : undefined;
    const [one, result] = [
      keptValue(readCase(simulation, number)),
      retake ?? keptValue(readResult(simulation, number)),
    ];
    if (!one || !result) return undefined;
    const under = retake
      ? { spec: this.draft, version: this.version }
      : { spec: this.simulated, version: simulation.specDigest };
    const earlier = this.battery.get(labelOf(place)) ?? this.battery.get(digest(one));
    return { number, place, case: one, result, ...under, earlier };
  }

  verdictOn({ number, version }: Seen): evidence.Verdict | undefined {
    return evidence.verdictsOn(this.simulation, version).get(number);
  }

  /** Those judged before, then those that need attention. One of each group that went alike comes before a second. */
  inOrder(): number[] {
    const { groups } = reportOf(this.simulation, this.simulated);
    const ranked = groups.flatMap(({ cases, needsAttention }) =>
      cases.map((number, turn) => ({ number, turn, rank: this.wasJudged(number) ? 0 : needsAttention ? 1 : 2 })),
    );
    return ranked.sort((a, b) => a.rank - b.rank || a.turn - b.turn).map(({ number }) => number);
  }

  /** The cases to rehearse again if the draft, which has changed since the simulation, is to be reviewed. */
  outdated(): Seen[] {
    if (!this.isOlder()) return [];
    const judged = evidence.verdictsOn(this.simulation, this.simulation.specDigest);
    const all = this.inOrder().flatMap((number) => this.seen(number) ?? []);
    const wanted = all.filter(({ number, earlier }) => earlier || judged.has(number));
    const spare = all.filter((seen) => !wanted.includes(seen) && !hitchIn(seen.result));
    const lacking = Math.max(0, evidence.CASES_TO_REVIEW - wanted.length);
    return [...wanted, ...spare.slice(0, lacking)].filter(({ version }) => version !== this.version);
  }

  /** A case that the author found right is still right if it goes the same way. Returns how many were. */
  carryOver(numbers = caseNumbers(this.simulation)): number {
    if (this.battery.size === 0) return 0;
    const same = numbers.flatMap((number) => {
      const seen = this.seen(number);
      const regression = seen?.earlier?.regression;
      if (!seen || !regression?.observed.length || this.verdictOn(seen)) return [];
      return isClean(faultsIn(seen.spec, regression, seen.result)) ? [seen] : [];
    });
    for (const seen of same) transaction(() => this.record(seen, "right"));
    return same.length;
  }

  /** The corrections that calling this run right would withdraw. */
  unheeded({ spec, result, earlier, case: one }: Seen): Correction[] {
    const isHeeded = (it: Correction): boolean =>
      isClean(faultsIn(spec, { case: one, corrections: [it], observed: [] }, result));
    return earlier?.regression.corrections.filter((it) => !isHeeded(it)) ?? [];
  }

  markRight(seen: Seen): void {
    const withdrawn = this.unheeded(seen);
    const corrections = seen.earlier?.regression.corrections.filter((it) => !withdrawn.includes(it)) ?? [];
    this.keep(seen, "right", corrections, observedIn(seen.spec, seen.case, seen.result.events));
  }

  /** With no `correction`, it was wrong in a way that code cannot check. */
  markCorrected(seen: Seen, correction?: Correction): void {
    const others = seen.earlier?.regression.corrections.filter((it) => digest(it) !== digest(correction)) ?? [];
    this.keep(seen, "corrected", correction ? [...others, correction] : others, []);
  }

  /** How many more verdicts on that version would make it reviewed. */
  stillNeeded(version = this.version): number {
    const judged = evidence.verdictsOn(this.simulation, version).size;
    let possible = 0;
    for (const number of caseNumbers(this.simulation)) {
      if (Math.max(possible, judged) >= evidence.CASES_TO_REVIEW) break;
      const result = readResult(this.simulation, number);
      // One that has yet to be run counts, so that a simulation cut short needs no less reviewing.
      if (result.state === "absent" || (result.state === "kept" && !hitchIn(result.value))) possible++;
    }
    return Math.max(0, Math.max(1, possible) - judged);
  }

  private keep(
    seen: Seen,
    verdict: evidence.Verdict,
    corrections: Correction[],
    observed: Regression["observed"],
  ): void {
    const { place, earlier } = seen;
    const regression = { case: seen.case, corrections, observed };
    const checksSomething = corrections.length + observed.length > 0;
    transaction(() => {
      if (earlier) dropRegression(earlier.place);
      if (checksSomething) saveRegression(place, regression);
      this.record(seen, verdict);
    });
    this.index({ place, regression });
  }

  private record({ number, version }: Seen, verdict: evidence.Verdict): void {
    evidence.recordVerdict(this.simulation.id, version, number, verdict);
    if (this.stillNeeded(version) === 0) evidence.recordReviewed(this.simulation.agent, version);
  }

  private index(kept: Kept): void {
    this.battery.set(labelOf(kept.place), kept).set(digest(kept.regression.case), kept);
  }

  private isOlder(): boolean {
    return this.simulation.specDigest !== this.version;
  }

  private wasJudged(number: number): boolean {
    return this.battery.has(labelOf(casePlace(this.simulation, number)));
  }
}
