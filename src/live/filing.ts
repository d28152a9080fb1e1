import { type Course, isRead, waitsOf } from "../runner/course.ts";
import type { RunEvent } from "../runner/events.ts";
import { addItem, itemsOfRun, setItemState } from "../store/inbox.ts";
import { keyedHasher } from "../store/keyed-hash.ts";
import type { RunRow } from "../store/runs.ts";
import { forgetSent } from "../store/tallies.ts";
import { appendTrail, type Facts, id } from "../store/trail.ts";
import { digest } from "../text/digest.ts";
import { countCall } from "./tallies.ts";

const ENDS_A_WAIT: RunEvent["kind"][] = ["decided", "answered", "roundEnded", "runEnded"];

/** Carries a transition's events into the tallies, the inbox and the trail. `from` is the place of the first. */
export function fileEvents(run: RunRow, course: Course, events: RunEvent[], from: number): void {
  for (const [offset, event] of events.entries()) {
    if (event.kind === "call" && event.verdict === "allow") countCall(run, course, event);
    if (event.kind === "result" && event.outcome === "failed") forgetSent({ run: run.id, call: event.call });
    fileInInbox(run, event, from + offset);
    fileInTrail(run, course, event);
  }
  if (events.some((event) => ENDS_A_WAIT.includes(event.kind))) closeItems(run, course);
}

/** What every entry about a run says. */
export function factsOfRun(run: RunRow): Facts {
  return { agent: id(run.agent), run: id(run.id) };
}

function fileInInbox(run: RunRow, event: RunEvent, place: number): void {
  if (event.kind === "waiting" && event.wait.kind !== "message") addItem(run, place, event.wait.kind);
  if (event.kind === "handedOver") addItem(run, place, "handOver");
  if (event.kind !== "roundEnded" && event.kind !== "runEnded") return;
  // Nobody reads what cron prints. A ceiling ends every round at once, and is told once.
  const isNews = event.ending.kind === "failed" && event.ending.cause !== "abandoned";
  if (isNews && !itemsOfRun(run.id).some(({ kind, state }) => kind === "failure" && state === "open")) {
    addItem(run, place, "failure");
  }
}

/** Reads that go through are left out: they change nothing, and the run's story has them. */
function fileInTrail(run: RunRow, course: Course, event: RunEvent): void {
  if (event.kind === "runEnded") appendTrail("run", { ...factsOfRun(run), ended: id(event.ending.kind) });
  if (event.kind !== "call" && event.kind !== "result") return;
  if (isRead(course, event.tool) && (event.kind === "result" || event.verdict === "allow")) return;
  // The name of a tool that does not exist is the model's text, and could be anything.
  const facts = { ...factsOfRun(run), call: event.call, tool: id(course.gate.get(event.tool)?.tool.name) };
  if (event.kind === "result") appendTrail("action", { ...facts, outcome: id(event.outcome) });
  else appendTrail("action", { ...facts, verdict: id(event.verdict), args: id(keyedHasher()(digest(event.args))) });
}

function closeItems(run: RunRow, course: Course): void {
  const waiting = new Set(waitsOf(course).map((wait) => wait.id));
  for (const item of itemsOfRun(run.id)) {
    if (item.kind === "handOver" || item.kind === "failure" || waiting.has(item.event)) continue;
    if (item.state === "replied") setItemState(item, "closed");
    if (item.state === "open") setItemState(item, "withdrawn");
  }
}
