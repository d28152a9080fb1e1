import { checkDatabase, databasePath } from "../store/database.ts";
import { verifyTrail } from "../store/trail-reading.ts";
import { type Finding, probe } from "./finding.ts";

export async function checkStorage(): Promise<Finding[]> {
  const database = await probe("database", () => {
    checkDatabase();
    return { status: "ok", detail: databasePath() };
  });
  if (database.status === "fail") return [database];
  const trail = await probe("trail", () => {
    const { entries, fault } = verifyTrail();
    if (fault) return { status: "fail", detail: fault, mend: "Run `sayback trail --verify`." };
    return { status: "ok", detail: `The chain holds. Entries: ${entries}.` };
  });
  return [database, trail];
}
