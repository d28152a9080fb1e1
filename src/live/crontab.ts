import { Cron, CronPattern } from "croner";
import { shellWord } from "../text/shell.ts";

/** How long after its time a slow machine may still begin a scheduled run. */
const GRACE_MS = 5 * 60_000;
/** What every cron reads alike: numbers, lists, ranges, and steps through a range or a star. */
const PORTABLE_PART = /^(\d+|(\*|\d+-\d+)(\/\d+)?)$/;

export interface Schedule {
  cron: string;
  timezone?: string;
}

/**
 * `command` is the words that run the agent. Cron keeps to the machine's zone, and not every cron can be told another,
 * so for any other zone it wakes Sayback each hour and leaves it to tell whether the time has come.
 */
export function crontabLine({ cron, timezone }: Schedule, command: string[], env: Record<string, string>): string {
  const settings = Object.entries(env).map(([name, value]) => `${name}=${quoted(value)}`);
  const run = [...settings, ...command.map(quoted), "--quiet"].join(" ");
  const isLocal = timezone === undefined || canonical(timezone) === canonical(undefined);
  if (isLocal && cron.split(/[ ,]/).every((part) => PORTABLE_PART.test(part))) {
    return `${cron} ${run} --id "$(date +\\%FT\\%R)"`;
  }
  const shifts = new Set([0, 6].map((month) => minuteOf(undefined, month) - minuteOf(timezone, month)));
  const minutes = new CronPattern(cron).minute.flatMap((isOn, minute) =>
    isOn ? [...shifts].map((shift) => (minute + shift + 60) % 60) : [],
  );
  const distinct = [...new Set(minutes)].sort((a, b) => a - b);
  return `${distinct.length === 60 ? "*" : distinct.join(",")} * * * * ${run} --if-due`;
}

/** The scheduled time that has just come, if one has. */
export function dueTime({ cron, timezone }: Schedule, now: number): Date | undefined {
  const times = new Cron(cron, { timezone }).nextRuns(GRACE_MS / 60_000, new Date(now - GRACE_MS));
  return times.findLast((time) => time.getTime() <= now);
}

function canonical(timeZone: string | undefined): string {
  return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
}

/** What a zone's clocks show at the top of an hour in UTC: not 0 in India, for one. */
function minuteOf(timeZone: string | undefined, month: number): number {
  const instant = Date.UTC(new Date().getUTCFullYear(), month);
  return Number(new Intl.DateTimeFormat("en", { timeZone, minute: "numeric" }).format(instant));
}

/** For sh, by way of cron, to which a bare % ends the line. */
function quoted(word: string): string {
  return shellWord(word).replaceAll("%", "'\\%'");
}
