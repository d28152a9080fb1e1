import { EXIT, Problem } from "../problem.ts";
import type { Tool } from "../spec/tool.ts";
import type { ListedTool } from "../spec/tool-list.ts";
import { allEntries, type Catalogue, type Found, refreshed, type Server, type Source, toolOf } from "./catalogue.ts";
import { describeToolChanges, stopsCalls, type ToolChange, toolChanges } from "./changes.ts";
import type { Connection, Outcome } from "./connection.ts";
import { CALL_SECONDS, CONNECT_SECONDS } from "./time-limits.ts";

export type { Outcome };

interface Live {
  connection: Connection;
  tools: Map<string, ListedTool>;
  /** Worked out once for each listing, since every call asks. */
  changes: WeakMap<Tool, ToolChange[]>;
}

/** The real tools behind a catalogue. A server starts at its first use, and again if it has ended. Always `close`. */
export class Toolbox {
  private readonly entries: Map<string, Found>;
  private readonly live = new Map<Server, Promise<Live | undefined>>();

  constructor(
    catalogue: Catalogue,
    private readonly connectSeconds = CONNECT_SECONDS,
  ) {
    this.entries = new Map(allEntries(catalogue).map((found) => [found.entry.name, found]));
  }

  /** How the server's tool differs, now, from a specification's. Throws a `Problem` if there is no server to ask. */
  async changes(approved: Tool): Promise<ToolChange[]> {
    return (await this.lookUp(approved)).changes;
  }

  /** Sends the call at most once, and not at all if the tool has changed in a way that matters. Never rejects. */
  async call(
    approved: Tool,
    args: Record<string, unknown>,
    { seconds = CALL_SECONDS, signal }: { seconds?: number; signal?: AbortSignal } = {},
  ): Promise<Outcome> {
    const found = await this.lookUp(approved).catch((error: Error) => error);
    if (found instanceof Error) {
      return { kind: "notSent", reason: found instanceof Problem ? `${found.message} ${found.next}` : found.message };
    }
    const { connection, listed, changes } = found;
    if (listed && !stopsCalls(changes)) return connection.call(listed, args, seconds, signal);
    return { kind: "notSent", reason: `${approved.name} has changed: ${describeToolChanges(changes)}.` };
  }

  async close(): Promise<void> {
    const all = [...this.live.values()];
    this.live.clear();
    await Promise.all(all.map(async (live) => (await live)?.connection.close()));
  }

  private async lookUp(
    approved: Tool,
  ): Promise<{ connection: Connection; listed?: ListedTool; changes: ToolChange[] }> {
    const found = this.entries.get(approved.name);
    if (!found) {
      const next = "Connect its server with `sayback tools add`.";
      throw new Problem(`No server in the catalogue offers ${approved.name}.`, next, EXIT.unavailable);
    }
    const { server, entry } = found;
    const { connection, tools, changes: known } = await this.reach(server);
    const listed = tools.get(entry.listed.name);
    const changes = known.get(approved) ?? toolChanges(approved, listed && toolOf(refreshed(entry, listed)));
    known.set(approved, changes);
    return { connection, listed, changes };
  }

  /** Each waits for the one before, so that calls made at once share one process. */
  private reach(server: Server): Promise<Live> {
    const reached = Promise.resolve(this.live.get(server)).then(async (live) => {
      if (live?.connection.isOpen && !live.connection.isStale) return live;
      const connection = live?.connection.isOpen ? live.connection : await connectionTo(server);
      const tools = await connection.list(this.connectSeconds);
      return { connection, tools: new Map(tools.map((tool) => [tool.name, tool])), changes: new WeakMap() };
    });
    this.live.set(
      server,
      reached.catch(() => undefined),
    );
    return reached;
  }
}

/** Starts a server, lists its tools and stops it. `secrets` are values for its variables. */
export async function listServer(
  source: Source,
  seconds = CONNECT_SECONDS,
  secrets?: Record<string, string>,
): Promise<ListedTool[]> {
  const connection = await connectionTo(source, secrets);
  const tools = await connection.list(seconds);
  await connection.close();
  if (tools.length > 0) return tools;
  throw new Problem(
    `${source.name} answered, but lists no tools.`,
    "Check its settings: some servers offer tools only once they have a key or a folder.",
    EXIT.unavailable,
  );
}

async function connectionTo(source: Source, secrets?: Record<string, string>): Promise<Connection> {
  const [{ Connection }, { reveal }] = await Promise.all([import("./connection.ts"), import("./reveal.ts")]);
  return new Connection(source.name, reveal(source, secrets));
}
