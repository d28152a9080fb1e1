import { contentNamed, keptContent, type Place, writeContent } from "../store/content.ts";
import { casePlace, type SimulationRef } from "../store/simulations.ts";
import { digest } from "../text/digest.ts";
import type { Case } from "./case.ts";
import type { Filling } from "./played-world.ts";
import type { Gap } from "./rehearsal.ts";

/** Narrowest first: a call with these very details, anything of the kind in this case, or in any case. */
export const SCOPES = ["details", "case", "always"] as const;

export type Scope = (typeof SCOPES)[number];

/** With no `key`, it forgets all that came before. */
interface Note {
  at: number;
  key?: string;
  filling?: Filling;
}

const NAME = "played";

/** What the author has said of the world, in any of an agent's simulations. It is erased with the case that it is about. */
export class Memory {
  private readonly fillings = new Map<string, Filling | undefined>();

  constructor(private readonly simulation: SimulationRef) {
    const notes = contentNamed<Note[]>(simulation.agent, NAME).flat();
    for (const note of notes.sort((a, b) => a.at - b.at)) this.learn(note);
  }

  recall(one: Case, gap: Gap): Filling | undefined {
    if (this.fillings.size === 0) return undefined;
    return SCOPES.map((scope) => this.fillings.get(keyOf(one, gap, scope))).find(Boolean);
  }

  remember(number: number, one: Case, gap: Gap, scope: Scope, filling: Filling): void {
    const place = scope === "always" ? this.shared() : casePlace(this.simulation, number);
    this.keep(place, { at: Date.now(), key: keyOf(one, gap, scope), filling });
  }

  forget(): void {
    this.keep(this.shared(), { at: Date.now() });
  }

  /** A place for each note, so that erasing one person's leaves the rest, and room for more. */
  private shared(): Place {
    return { ...casePlace(this.simulation, 0), part: `always-${Date.now()}` };
  }

  private keep(place: Place, note: Note): void {
    writeContent(place, NAME, [...(keptContent<Note[]>(place, NAME) ?? []), note]);
    this.learn(note);
  }

  private learn({ key, filling }: Note): void {
    if (key === undefined) this.fillings.clear();
    else this.fillings.set(key, filling);
  }
}

/** The same for all the gaps that one answer "for every case" would fill. */
export function topicOf(gap: Gap): string {
  return `${gap.kind} ${gap.kind === "tool" ? gap.tool : gap.kind === "person" ? gap.step : gap.after}`;
}

function keyOf({ name, input }: Case, gap: Gap, scope: Scope): string {
  const narrowing = { details: gap.kind === "tool" && gap.args, case: [name, input], always: null };
  return digest([topicOf(gap), scope, narrowing[scope]]);
}
