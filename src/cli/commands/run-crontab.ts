import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { readCatalogue } from "../../catalogue/stored.ts";
import { crontabLine, type Schedule } from "../../live/crontab.ts";
import { Problem } from "../../problem.ts";
import { homePath } from "../../store/home.ts";
import type { Pinned } from "../../store/stages.ts";
import { speaker } from "../../wording/wording.ts";
import { printMessage, printResult } from "../output.ts";
import type { WorkFlags } from "./workplace.ts";

export function scheduleOf({ agent, spec }: Pinned): Schedule {
  const { cron, timezone } = spec.trigger;
  if (cron) return { cron, timezone };
  const say = speaker(spec.language, "running");
  throw new Problem(say("noSchedule", { name: spec.name }), say("next.run", { agent }));
}

export function printCrontab(acting: Pinned, flags: WorkFlags): void {
  const command = [process.execPath, realpathSync(process.argv[1] as string), "run", acting.agent];
  const modelFlags = { "--provider": flags.provider, "--model": flags.model, "--base-url": flags.baseUrl };
  command.push(...Object.entries(modelFlags).flatMap(([flag, value]) => (value ? [flag, value] : [])));
  const line = crontabLine(scheduleOf(acting), command, { PATH: pathForServers(), SAYBACK_HOME: homePath() });
  printResult(flags, { crontab: line }, line);
  printMessage(`\n${speaker(acting.spec.language, "running")("crontab.next")}`);
}

/** Cron's own PATH is too short to find the likes of npx, and a whole one may be too long for a line of its table. */
function pathForServers(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const commands = readCatalogue().servers.flatMap(({ launch }) =>
    launch && "command" in launch ? launch.command : [],
  );
  const needed = commands.flatMap((command) => folders.find((folder) => existsSync(join(folder, command))) ?? []);
  return [...new Set([dirname(process.execPath), ...needed, "/usr/bin", "/bin"])].join(delimiter);
}
