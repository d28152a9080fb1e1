import { setImmediate as nextTurn } from "node:timers/promises";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Toolbox } from "../catalogue/toolbox.ts";
import { checkTools } from "../live/carry-on.ts";
import type { OwnedRun } from "../live/owned-run.ts";
import { liveWorld } from "../live/world.ts";
import type { ToolCall } from "../model/turn.ts";
import { callAt } from "../runner/calls.ts";
import { type Course, isRead, waitsOf } from "../runner/course.ts";
import { Driver } from "../runner/driver.ts";
import type { RunEvent } from "../runner/events.ts";
import { endRun } from "../runner/flow.ts";
import { isSameCall } from "../runner/judging.ts";
import type { CallRecord } from "../runner/state.ts";
import { keptContent, writeContent } from "../store/content.ts";
import { hasReplies } from "../store/inbox.ts";
import { placeOfRun } from "../store/runs.ts";

/** A call makes two. A host's model spends no money of ours, so this alone stops one that goes round in circles. */
const MAX_EVENTS = 10_000;
const HEARD = "heard";

/** How many events there were when the host was last told the news, and the approved calls answered to it since. */
interface Heard {
  events: number;
  calls: number[];
}

/** The host's side of a move. */
export interface Mover {
  signal: AbortSignal;
  /** Takes a read's answer before that is saved. If saving fails, the gate only asks for the lookup again. */
  onRead(answer: CallToolResult): void;
}

/** A run that a host's model drives, and what that model has yet to hear of it. It does one thing at a time. */
export class ServedRun {
  readonly id: string;
  readonly course: Course;
  /** What servers really answered, by call, until the host has had it. */
  readonly answers = new Map<number, CallToolResult>();
  /** True after a failure part-way, when the run in memory may be ahead of the saved one. */
  isSpoilt = false;
  private readonly driver: Driver;
  /** Saved, so that it outlasts the connection. */
  private heard: Heard;
  private mover?: Mover;

  constructor(
    readonly run: OwnedRun,
    private readonly toolbox: Toolbox,
  ) {
    const { course, row } = run;
    [this.id, this.course] = [row.id, course];
    this.heard = keptContent<Heard>(placeOfRun(row), HEARD) ?? { events: 0, calls: [] };
    const world = liveWorld(run, {
      toolbox,
      onOutcome: (call, outcome) => {
        if ("reply" in outcome && !callAt(course, call).refresh) this.answers.set(call, outcome.reply);
      },
    });
    this.driver = new Driver(course, {
      ...world,
      call: async (call) => {
        const { refresh, waived } = callAt(course, call.id);
        // Only its own lookup is the host's to call off, and not one that an approval depends on.
        const mover = isRead(course, call.tool) && !refresh && waived.length === 0 ? this.mover : undefined;
        const outcome = await world.call(call, mover?.signal);
        const answer = this.answers.get(call.id);
        if (mover && answer) await nextTurn(mover.onRead(answer));
        return outcome;
      },
    });
  }

  async move(move: ToolCall, mover: Mover): Promise<void> {
    [this.mover, this.isSpoilt] = [mover, true];
    if (this.course.state.events.length < MAX_EVENTS) await this.driver.move(move);
    else this.driver.commit(() => endRun(this.course, { kind: "failed", cause: "calls" }));
    this.isSpoilt = false;
  }

  /** Takes in people's replies, and makes the calls that they approved. */
  async catchUp(): Promise<void> {
    const { rounds } = this.course.state;
    if (!rounds.some((it) => it.release) && !(rounds.some((it) => it.wait) && hasReplies(this.id))) return;
    this.isSpoilt = true;
    // A server that is down would fail the call, and so use up its approval.
    await checkTools(this.toolbox, this.run.pinned);
    await this.driver.catchUp(true);
    this.isSpoilt = false;
  }

  /** Lets go, having acted on every reply that came in time. */
  async leave(): Promise<void> {
    try {
      do await this.catchUp();
      while (!this.run.leave());
    } finally {
      this.run.drop();
    }
  }

  /** The events from `from` on, after whatever came about earlier without the host's hearing of it. */
  untold(from = this.course.state.events.length): RunEvent[] {
    const { events } = this.course.state;
    return [...events.slice(this.heard.events, from).filter((event) => this.isNews(event)), ...events.slice(from)];
  }

  markHeard(): void {
    const hadNews = this.heard.calls.length > 0 || this.untold().length > 0;
    this.heard = { events: this.course.state.events.length, calls: [] };
    if (hadNews) writeContent(placeOfRun(this.run.row), HEARD, this.heard);
    this.answers.clear();
  }

  markHeardOf({ id, waived }: CallRecord): void {
    this.answers.delete(id);
    if (waived.length === 0) return;
    this.heard.calls.push(id);
    writeContent(placeOfRun(this.run.row), HEARD, this.heard);
  }

  /** The same call, if it is still held or its outcome is untold. Hosts repeat such a call, meaning that one. */
  earlierCall({ name, args }: ToolCall): CallRecord | undefined {
    const held = waitsOf(this.course).flatMap((wait) => (wait.kind === "hold" ? wait.call : []));
    const decided = this.untold().flatMap((event) => (event.kind === "decided" ? event.call : []));
    return [...held, ...decided]
      .map((id) => callAt(this.course, id))
      .find((it) => isSameCall(it, { tool: name, args }));
  }

  private isNews(event: RunEvent): boolean {
    if ("call" in event && this.heard.calls.includes(event.call)) return false;
    if (event.kind === "call") return event.approved === true;
    if (event.kind !== "result") return event.kind === "decided" || event.kind === "answered";
    const { waived, refresh } = callAt(this.course, event.call);
    return event.outcome === "unknown" || (waived.length > 0 && !refresh);
  }
}
