import { CronPattern } from "croner";

export function isCron(cron: string): boolean {
  return /^[\w*,/-]+( [\w*,/-]+){4}$/.test(cron) && succeeds(() => new CronPattern(cron));
}

export function isTimezone(timeZone: string): boolean {
  // A formatter is slow to start, so it is asked only about the older names that the list leaves out.
  if (timeZone === "UTC" || Intl.supportedValuesOf("timeZone").includes(timeZone)) return true;
  return succeeds(() => new Intl.DateTimeFormat("en", { timeZone }));
}

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
