import { EXIT, Problem } from "../../problem.ts";
import { agentIdOf } from "../../store/agents.ts";
import { headToText, id, parseHead, TRAIL_KINDS, type TrailKind, type TrailRow } from "../../store/trail.ts";
import { readTrail, verifyTrail } from "../../store/trail-reading.ts";
import { shortDigest } from "../../text/digest.ts";
import { oneLine } from "../../text/printable.ts";
import { columns } from "../columns.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";

export interface TrailFlags extends CommonFlags {
  verify?: boolean;
  head?: string;
  kind?: string;
  agent?: string;
  last: number;
}

export function trail(flags: TrailFlags): void {
  if (flags.verify) verify(flags);
  else show(flags);
}

function show(flags: TrailFlags): void {
  const kind = flags.kind as TrailKind | undefined;
  if (kind !== undefined && !TRAIL_KINDS.includes(kind)) {
    throw new Problem(`The trail has no kind called "${oneLine(kind)}".`, `Give one of ${TRAIL_KINDS.join(", ")}.`);
  }
  // An agent's entries outlive its folder.
  const agent =
    flags.agent && (readTrail({ agent: id(flags.agent), last: 1 }).length > 0 ? flags.agent : agentIdOf(flags.agent));
  const entries = readTrail({ kind, agent: id(agent), last: flags.last }).map((row) => ({
    ...row,
    facts: factsOf(row),
  }));
  const rows = entries.map(({ seq, at, kind, facts }) => {
    const told = Object.entries(facts).map(
      ([name, value]) => `${name}=${String(value).replace(/^[0-9a-f]{64}$/, shortDigest)}`,
    );
    return [String(seq), at.replace(/\.\d+Z$/, "Z"), kind, told.join(" ")];
  });
  printResult(flags, { entries }, columns(rows) || "There are no such entries in the trail.");
  printMessage(`\n${entries.length === flags.last ? "--last shows more. " : ""}Next: sayback trail --verify`);
}

function factsOf({ seq, facts }: TrailRow): object {
  try {
    return { ...JSON.parse(facts) };
  } catch {
    throw new Problem(`Entry ${seq} cannot be read.`, "Run `sayback trail --verify`.", EXIT.checkFailed);
  }
}

function verify(flags: TrailFlags): void {
  const expected = flags.head === undefined ? undefined : parseHead(flags.head);
  if (flags.head !== undefined && !expected) {
    throw new Problem("--head is not a number, a colon and a hash.", "Give one that `sayback trail --verify` printed.");
  }
  const { entries, head, fault } = verifyTrail(expected);
  const shown = entries > 0 && !fault ? headToText(head) : undefined;
  const sound = shown ? `The chain holds. Entries: ${entries}. Its head is\n${shown}` : "The trail is empty.";
  printResult(flags, { ok: !fault, entries, head: shown, fault }, fault ?? sound);
  if (fault) {
    printMessage("\nKeep a copy of the folder as it is, and compare `sayback trail --json` with that of a backup.");
    process.exitCode = EXIT.checkFailed;
  } else if (shown) {
    printMessage(
      "\nWhoever can write these files can rewrite the whole chain. To catch that, keep the head elsewhere and later run `sayback trail --verify --head HEAD`.",
    );
  } else printMessage("\nNext: sayback setup");
}
