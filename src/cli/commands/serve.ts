import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { notedCatalogue } from "../../catalogue/stored-changes.ts";
import { Toolbox } from "../../catalogue/toolbox.ts";
import { attempt, Problem } from "../../problem.ts";
import { Desk } from "../../serve/desk.ts";
import { mcpServer } from "../../serve/server.ts";
import { Session } from "../../serve/session.ts";
import { type Agent, loadApprovedAgent } from "../../store/agents.ts";
import { homePath } from "../../store/home.ts";
import { actingVersion } from "../../store/stages.ts";
import { accountName } from "../account.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import { wrapped } from "../reading.ts";

const BOUNDARY =
  "The rules hold only where the host has no other route to these tools: not their own servers, a shell or the files.";

export async function serve(reference: string, flags: CommonFlags & { config?: boolean }): Promise<void> {
  const agent = loadApprovedAgent(reference);
  const acting = attempt(() => actingVersion(agent));
  const notice = acting instanceof Problem ? `${acting.message}\n${acting.next}` : acting.notice;
  if (notice) printMessage(wrapped(notice));
  if (flags.config || process.stdin.isTTY) return printConfig(agent);

  const toolbox = new Toolbox(notedCatalogue());
  const desk = new Desk(agent, toolbox);
  const session = new Session(desk, accountName());
  const connection = serveStdio(() => mcpServer(desk, session), { onerror: ({ message }) => printMessage(message) });
  printMessage(`Serving ${agent.id}. ${BOUNDARY}`);
  await new Promise((resolve) => {
    // The transport pauses stdin when it gives up on the host, as it does after a message that is too long.
    for (const event of ["end", "close", "pause"]) process.stdin.once(event, resolve);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
  try {
    await session.close();
  } finally {
    await Promise.all([connection.close(), toolbox.close()]);
  }
}

/** Hosts start a server with little of the shell's environment, so the paths are whole. */
function printConfig({ id }: Agent): void {
  const sayback = {
    command: process.execPath,
    args: [process.argv[1], "serve", id],
    env: { SAYBACK_HOME: homePath() },
  };
  printResult({ json: true }, { mcpServers: { sayback } }, "");
  const next = `Next: add this to the MCP settings of the host, which starts the server itself. ${BOUNDARY}`;
  printMessage(
    wrapped(`\n${next}\nFor Claude Code, in a folder of its own: sayback export ${id} --to claude-code --out ${id}`),
  );
}
