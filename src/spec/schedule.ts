import { CronPattern } from "croner";

export function isCron(cron: string): boolean {
  return /^[\w*,/-]+( [\w*,/-]+){4}$/.test(cron) && succeeds(() => new CronPattern(cron));
}

export function isTimezone(timeZone: string): boolean {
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
