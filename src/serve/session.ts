import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { CallToolResult, InputResponseView } from "@modelcontextprotocol/server";
import pLimit from "p-limit";
import * as z from "zod";
import type { ToolCall } from "../model/turn.ts";
import { Problem } from "../problem.ts";
import { isControl, SAY } from "../runner/control-tools.ts";
import { waitsOf } from "../runner/course.ts";
import type { Wait } from "../runner/events.ts";
import { isSetback } from "../runner/narration.ts";
import { type Form, formFor, requestersWait, takeForm } from "./asking.ts";
import { MAX_WAIT_SECONDS, RESUME, RUN_CONTROLS, START, WAIT } from "./controls.ts";
import type { Desk } from "./desk.ts";
import { report, textReply, wholeStory } from "./replies.ts";
import type { Mover, ServedRun } from "./served-run.ts";

const POLL_MS = 200;

export interface HostRequest extends ToolCall {
  signal: AbortSignal;
  /** Whether the host can put a form to its user. */
  canAsk: boolean;
  /** On coming back with one. */
  filled?: { token: string; response: InputResponseView };
}

export type HostReply = { result: CallToolResult } | { token: string; form: Form };

/** A request that has been acted on. Its reply is worded only once the requester has had their say. */
interface Pending {
  served: ServedRun;
  reply(): CallToolResult;
}

/** Answers a host's calls. They are acted on one at a time, in the order in which they came. */
export class Session {
  private readonly inTurn = pLimit(1);
  private readonly watch = setInterval(() => this.takeInReplies(), POLL_MS);
  /** The forms that are out, by token. */
  private readonly asked = new Map<string, Pending & { wait: Wait }>();
  private readonly closing = new AbortController();

  /** `account` is who a requester is recorded as. */
  constructor(
    private readonly desk: Desk,
    private readonly account: string,
  ) {}

  async call(request: HostRequest): Promise<HostReply> {
    try {
      return await this.route(request);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return { result: textReply(this.desk.offer.inHostNames(`${error.message}\n${error.next}`), true) };
    }
  }

  /** A call that is on its way is seen through first. */
  async close(): Promise<void> {
    clearInterval(this.watch);
    this.closing.abort(new Problem("The server is stopping.", `Reconnect, then call ${RESUME}.`));
    await this.inTurn(() => this.desk.leave());
  }

  private route(request: HostRequest): Promise<HostReply> {
    const { name, filled } = request;
    const asked = filled && this.asked.get(filled.token);
    if (asked) {
      this.asked.delete(filled.token);
      takeForm(asked.served, asked.wait, filled.response, this.account);
      return this.turn(request, () => this.afterForm(request, asked));
    }
    if (name === SAY) throw new Problem("There is no such tool here.", "Speak to the user yourself.");
    if (name === WAIT) return this.wait(request, checked(RUN_CONTROLS[WAIT], request).seconds ?? MAX_WAIT_SECONDS);
    if (name === START || name === RESUME) return this.turn(request, () => this.open(request));
    return new Promise((resolve, reject) => {
      this.turn(request, () => this.move(request, (result) => resolve({ result }))).then(resolve, reject);
    });
  }

  private async open(request: HostRequest): Promise<HostReply> {
    const { desk } = this;
    const notices = request.name === START ? await desk.start(checked(RUN_CONTROLS[START], request)) : [];
    const run = request.name === RESUME && checked(RUN_CONTROLS[RESUME], request).run;
    if (run) await desk.resume(run);
    const served = await desk.current(true);
    return this.answer(request, { served, reply: () => wholeStory(served, desk.offer, notices) });
  }

  private async move(request: HostRequest, onRead: Mover["onRead"]): Promise<HostReply> {
    const served = await this.desk.current(false);
    const { offer } = this.desk;
    const { events, calls, ending } = served.course.state;
    const move = { name: offer.names.fromWire(request.name), args: request.args };
    const [from, next, earlier] = [events.length, calls.length, served.earlierCall(move)];
    if (!earlier && !ending) await served.move(move, { signal: request.signal, onRead });
    const call = earlier ?? (isControl(move.name) ? undefined : calls[next]);
    const reply = (): CallToolResult => {
      const answer = call && served.answers.get(call.id);
      if (call && answer) {
        // A server's answer is passed on untouched, so any other news waits for a reply of our own.
        served.markHeardOf(call);
        return answer;
      }
      const isMade = call ? call.outcome === "succeeded" : !ending && !events.slice(from).some(isSetback);
      return report(served, offer, served.untold(from), !isMade);
    };
    return this.answer(request, { served, reply });
  }

  /** Other calls go on meanwhile. */
  private async wait(request: HostRequest, seconds: number): Promise<HostReply> {
    const until = Date.now() + Math.min(seconds, MAX_WAIT_SECONDS) * 1000;
    for (;;) {
      const reply = await this.turn(request, async () => {
        const served = await this.desk.current(true);
        const isQuiet = served.untold().length === 0 && waitsOf(served.course).length > 0;
        if (isQuiet && !(request.canAsk && requestersWait(served)) && Date.now() < until) return undefined;
        return this.answer(request, { served, reply: () => report(served, this.desk.offer, served.untold()) });
      });
      if (reply) return reply;
      await sleep(POLL_MS);
    }
  }

  private async afterForm(request: HostRequest, asked: Pending & { wait: Wait }): Promise<HostReply> {
    const { served, wait } = asked;
    if (served !== this.desk.served) throw new Problem("The run has moved on.", `Call ${RESUME} with "${served.id}".`);
    await served.catchUp();
    return this.answer(request, asked, wait);
  }

  private answer(request: HostRequest, pending: Pending, justAsked?: Wait): HostReply {
    // What a host has stopped listening for is not counted as told.
    request.signal.throwIfAborted();
    const wait = request.canAsk ? requestersWait(pending.served) : undefined;
    if (!wait || wait.id === justAsked?.id) return { result: pending.reply() };
    const token = randomUUID();
    this.asked.set(token, { ...pending, wait });
    return { token, form: formFor(pending.served.course, wait) };
  }

  /** So that a call is made when it is approved, whether or not the host is asking. */
  private takeInReplies(): void {
    if (this.inTurn.activeCount > 0) return;
    // Whatever fails here fails again at the host's next call, which can say so.
    this.turn(this.closing, async () => this.desk.served?.catchUp()).catch(() => {});
  }

  private turn<T>({ signal }: { signal: AbortSignal }, work: () => Promise<T>): Promise<T> {
    return this.inTurn(() => {
      for (const each of [signal, this.closing.signal]) each.throwIfAborted();
      return work().finally(() => this.desk.dropIfSpoilt());
    });
  }
}

function checked<Args>(schema: z.ZodType<Args>, { name, args }: ToolCall): Args {
  const parsed = schema.safeParse(args);
  if (parsed.success) return parsed.data;
  throw new Problem(z.prettifyError(parsed.error), `Correct that, and call ${name} again.`);
}
