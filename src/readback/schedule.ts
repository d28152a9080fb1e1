import { CronPattern } from "croner";
import cronstrue from "cronstrue";
import "cronstrue/locales/es.js";
import "cronstrue/locales/pt_BR.js";
import { lowerFirst } from "../text/letters.ts";
import { oneLine } from "../text/printable.ts";
import type { Language } from "../wording/languages.ts";
import { type Say, speaker } from "../wording/wording.ts";
import { listed } from "./voice.ts";

const LOCALES = { en: "en", pt: "pt_BR", es: "es" } as const;
const MAX_LISTED = 6;
const WEEK = [1, 2, 3, 4, 5, 6, 0];

type Words = Say<"readback">;

/** A phrase to follow "I start", such as "every weekday at 9:00, Lisbon time". */
export function scheduleInWords(cron: string, timezone: string | undefined, language: Language): string {
  const say = speaker(language, "readback");
  const options = { locale: LOCALES[language], use24HourTimeFormat: true, throwExceptionOnParseError: false };
  const schedule = commonSchedule(say, cron) ?? lowerFirst(cronstrue.toString(cron, options));
  if (timezone === undefined) return schedule;
  const isPlace = timezone.includes("/") && !/^etc\//i.test(timezone);
  const zone = oneLine(isPlace ? (timezone.split("/").at(-1) ?? "").replaceAll("_", " ") : timezone);
  return say("schedule.zoned", { schedule, zone, place: String(isPlace) });
}

/** The schedules that people ask for, as they would say them. The rest are left to cronstrue. */
function commonSchedule(say: Words, cron: string): string | undefined {
  const [, , dayField = "", , weekdayField = ""] = cron.split(" ");
  // Letters in these fields can mean "last" or "nearest weekday"; with both set, either may start a run.
  if (/[a-z]/i.test(dayField) || /l/i.test(weekdayField) || (dayField !== "*" && weekdayField !== "*")) return;
  const pattern = new CronPattern(cron);
  const days = daysInWords(say, pattern);
  const [minutes, hours] = [chosen(pattern.minute), chosen(pattern.hour)];
  const clock = (hour = 0, minute = 0): string => `${hour}:${String(minute).padStart(2, "0")}`;
  if (days === undefined) return;
  if (minutes.length * hours.length <= MAX_LISTED) {
    const times = hours.flatMap((hour) => minutes.map((minute) => clock(hour, minute)));
    const at = times.map((time) => say("schedule.at", { time, one: String(time.startsWith("1:")) }));
    return `${days} ${listed(say, at, "and")}`;
  }
  const starts = hours.flatMap((hour) => minutes.map((minute) => hour * 60 + minute));
  const gap = (starts[1] ?? 0) - (starts[0] ?? 0);
  if (starts.some((start, index) => start !== (starts[0] ?? 0) + index * gap)) return;
  const unit = gap === 1 ? "minute" : gap === 60 ? "hour" : gap % 60 === 0 ? "hours" : "minutes";
  const every = say("schedule.every", { unit, count: unit === "hours" ? gap / 60 : gap });
  if (starts[0] === 0 && starts.length * gap === 24 * 60) {
    return days === say("schedule.daily") ? every : `${days}, ${every}`;
  }
  const span = { from: clock(hours[0], minutes[0]), to: clock(hours.at(-1), minutes.at(-1)) };
  return say("schedule.between", { days, every, ...span });
}

function daysInWords(say: Words, pattern: CronPattern): string | undefined {
  const weekdays = WEEK.filter((day) => pattern.dayOfWeek[day]);
  const [days, months] = [chosen(pattern.day), chosen(pattern.month)];
  const named = (key: "schedule.weekdayNames" | "schedule.monthNames", indices: number[]): string => {
    const names = indices.map((index) => say(key).split(",")[index] ?? "");
    return listed(say, names, "and");
  };
  if (days.length <= MAX_LISTED) {
    const dates = days.map((day) => say("schedule.date", { day: day + 1 }));
    return say("schedule.dates", {
      dates: listed(say, dates, "and"),
      several: String(days.length > 1),
      months: months.length === 12 ? say("schedule.everyMonth") : named("schedule.monthNames", months),
    });
  }
  if (days.length < 31 || months.length < 12) return;
  if (weekdays.length === 7) return say("schedule.daily");
  if (weekdays.join() === "1,2,3,4,5") return say("schedule.weekdays");
  const weekend = String(weekdays[0] === 6 || weekdays[0] === 0);
  return say("schedule.weekly", { days: named("schedule.weekdayNames", weekdays), weekend });
}

function chosen(flags: number[]): number[] {
  return flags.flatMap((flag, index) => (flag ? [index] : []));
}
