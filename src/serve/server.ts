import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  inputRequired,
  inputResponse,
  Server,
} from "@modelcontextprotocol/server";
import { version } from "../../package.json";
import type { Desk } from "./desk.ts";
import type { Session } from "./session.ts";

const FORM = "requester";
/** A form that is left unanswered gives the host its turn back, and the call stays held. */
const FORM_MS = 5 * 60_000;

/** The low-level server, because the tools' schemas are JSON already and the gate is what checks arguments. */
export function mcpServer(desk: Desk, session: Session): Server {
  const server = new Server(
    { name: "sayback", title: desk.offer.spec.name, version },
    {
      capabilities: { tools: { listChanged: true } },
      instructions: desk.offer.instructions(),
      inputRequired: { roundTimeoutMs: FORM_MS },
    },
  );
  desk.onOfferChanged = () => void server.sendToolListChanged().catch(() => {});
  server.setRequestHandler("tools/list", () => ({ tools: desk.offer.tools() }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const envelope = mcpReq.envelope as Record<string, ClientCapabilities> | undefined;
    const { elicitation } = envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
    const token = mcpReq.requestState<string>();
    const reply = await session.call({
      name: params.name,
      args: params.arguments ?? {},
      signal: mcpReq.signal,
      // Naming no mode means forms.
      canAsk: elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined),
      filled: token === undefined ? undefined : { token, response: inputResponse(mcpReq.inputResponses, FORM) },
    });
    if ("result" in reply) return server.projectCallToolResult(reply.result, undefined);
    return inputRequired({ inputRequests: { [FORM]: inputRequired.elicit(reply.form) }, requestState: reply.token });
  });
  return server;
}
