import type { Message } from "../model/turn.ts";
import type { RunEvent } from "../runner/events.ts";
import type { CallRecord, Round, RunState, Talk } from "../runner/state.ts";
import { keptContent, writeContent } from "./content.ts";
import { placeOfRun, type RunRow } from "./runs.ts";

type Head = Omit<RunState, "input" | "events" | "calls" | "rounds" | "talk">;

/** What one transition changed. A run is saved as these, so that a call costs the same however long the run is. */
interface Entry {
  head: Head;
  input?: string;
  events: RunEvent[];
  calls: CallRecord[];
  rounds: Round[];
  talk?: Omit<Talk, "sitting">;
  /** The first `kept` messages are as they were. */
  sitting?: { key: string; kept: number; added: Message[] };
}

/** Undefined once the run's content has been erased. */
export function readRun(run: RunRow): RunState | undefined {
  const state: RunState = { input: "", active: 0, rounds: [], calls: [], events: [] };
  for (let number = 0; number < run.entries; number++) {
    const entry = keptContent<Entry>(placeOfRun(run), `entry-${number}`);
    if (!entry) return undefined;
    const { head, input = state.input, talk, sitting } = entry;
    const earlier = state.talk?.sitting?.messages ?? [];
    Object.assign(state, head, { input }, talk && { talk });
    state.events.push(...entry.events);
    for (const call of entry.calls) state.calls[call.id] = call;
    for (const round of entry.rounds) state.rounds[round.number] = round;
    if (talk && sitting) {
      state.talk = {
        ...talk,
        sitting: { key: sitting.key, messages: [...earlier.slice(0, sitting.kept), ...sitting.added] },
      };
    }
  }
  return state;
}

export function isErased(run: RunRow): boolean {
  return keptContent(placeOfRun(run), `entry-${run.entries - 1}`) === undefined;
}

/** Remembers how a run stood when it was last saved, and appends what is new. */
export class Journal {
  private events = 0;
  private rounds: string[] = [];
  private messages: Message[] = [];

  constructor(
    private readonly run: RunRow,
    private readonly state: RunState,
  ) {
    if (run.entries > 0) this.changes();
  }

  /** Returns the new events, and the place of the first. Call it in a transaction that also saves `run.entries`. */
  append(): { from: number; events: RunEvent[] } {
    const from = this.events;
    const entry = this.changes();
    writeContent(placeOfRun(this.run), `entry-${this.run.entries++}`, entry);
    return { from, events: entry.events };
  }

  private changes(): Entry {
    const { input, events, calls, rounds, talk, ...head } = this.state;
    const added = events.slice(this.events);
    // A call never changes without an event that names it.
    const named = new Set(added.flatMap((event) => ("call" in event ? event.call : [])));
    const roundsBefore = this.rounds;
    this.events = events.length;
    this.rounds = rounds.map((round) => JSON.stringify(round));
    return {
      head,
      input: this.run.entries === 0 ? input : undefined,
      events: added,
      calls: [...named].map((id) => calls[id] as CallRecord),
      rounds: rounds.filter(({ number }) => this.rounds[number] !== roundsBefore[number]),
      ...(talk && this.talkChanges(talk)),
    };
  }

  private talkChanges({ sitting, ...talk }: Talk): Pick<Entry, "talk" | "sitting"> {
    const [before, messages] = [this.messages, sitting?.messages ?? []];
    const kept = before.every((message, at) => message === messages[at]) ? before.length : 0;
    this.messages = [...messages];
    return { talk, sitting: sitting && { key: sitting.key, kept, added: messages.slice(kept) } };
  }
}
