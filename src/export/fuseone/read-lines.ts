import { type Exception, emptyJob, type Job, OUTCOMES, TRIGGER_KINDS } from "../../spec/spec.ts";
import type { Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";
import type { Line } from "./records.ts";

export interface Told {
  job: Job;
  /** The tools that the export left to a person, which are part of the job all the same. */
  leftOut: string[];
}

/** The job that an export's lines tell of. Its shape is not checked, and a part that is not JSON throws. */
export function jobInLines(lines: Line[], language: Language): Told {
  const say = speaker(language, "briefing");
  const parsed = <T>(json: string | undefined): T | undefined => (json === undefined ? undefined : JSON.parse(json));
  const job = emptyJob();
  const leftOut: string[] = [];
  for (const line of lines) {
    const reaches = parsed<string[]>(line.with);
    const guard = parsed<Job["never"][number]["guard"]>(line.test);
    if (line.job) {
      const kind = TRIGGER_KINDS.find((it) => say(`starts.${it}`) === line.starts) ?? "manual";
      job.trigger = { kind, text: line.when, timezone: line.zone };
    } else if (line.if) {
      const then = OUTCOMES.find((it) => say(`then.${it}`) === line.then) as Exception["then"];
      const exception = { when: line.if, then, to: line.to, text: line.do, reaches };
      const step = job.steps.find(({ id }) => id === line.step);
      if (step) step.exceptions = [...(step.exceptions ?? []), exception];
      else job.exceptions.push(exception);
    } else if (line.step) {
      const { step: id, do: text = id, by, until: endsWhen } = line;
      job.steps.push({
        id,
        text,
        reaches: reaches ?? [],
        by,
        endsWhen,
        finds: parsed(line.finds),
        onlyIf: parsed(line.onlyIf),
      });
    } else if (line.each) {
      job.repeat = { each: line.each, from: line.from ?? "", through: line.through ?? "", atMost: Number(line.atMost) };
    } else if (line.needs) job.reads.push({ text: line.needs, tool: reaches?.[0] });
    else if (line.askFirst) job.approvals.push({ text: line.askFirst, approver: line.to, guard });
    else if (line.never) job.never.push({ text: line.never, guard });
    else if (line.done) job.closing = { text: line.done };
    else if (line.leftOut) leftOut.push(...(parsed<string[]>(line.leftOut) ?? []));
    else throw new SyntaxError("A line tells of no part of a job.");
  }
  return { job, leftOut };
}
