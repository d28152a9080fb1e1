import { CHECKS } from "../../doctor/checks.ts";
import { EXIT } from "../../problem.ts";
import { agentIds } from "../../store/agents.ts";
import { columns } from "../columns.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";

export async function doctor(flags: CommonFlags): Promise<void> {
  printMessage("Checking. Nothing here costs money.\n");
  const findings = (await Promise.all(CHECKS.map((check) => check()))).flat();
  const rows = findings.map((finding, at) => {
    const { status, subject, detail, mend = "" } = finding;
    const earlier = findings.slice(0, at).find((other) => status !== "ok" && other.detail === detail);
    return [status === "fail" ? "FAIL" : status, subject, earlier ? `As for ${earlier.subject}.` : `${detail} ${mend}`];
  });
  const ok = findings.every(({ status }) => status !== "fail");
  printResult(flags, { ok, findings }, columns(rows));
  printMessage(
    ok
      ? `\nNext: sayback ${agentIds().length > 0 ? "list" : "new"}`
      : "\nMend what failed, then run `sayback doctor` again.",
  );
  if (!ok) process.exitCode = EXIT.checkFailed;
}
