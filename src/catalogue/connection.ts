import {
  type CallToolResult,
  Client,
  type Tool as McpTool,
  StreamableHTTPClientTransport,
  UnsupportedProtocolVersionError,
} from "@modelcontextprotocol/client";
import { version } from "../../package.json";
import { isLoopback } from "../model/connection.ts";
import { EXIT, Problem } from "../problem.ts";
import { type ListedTool, listedToolSchema } from "../spec/tool-list.ts";
import { ChildTransport } from "./child-transport.ts";
import { explain, failedCall } from "./failures.ts";
import type { Revealed } from "./reveal.ts";
import { looksLikeToken, withoutSecrets } from "./secrets.ts";

const MAX_TOOLS = 10_000;
const MAX_PAGES = 1000;
const GOODBYE_MS = 1000;

/** Only after `notSent` is it certain that nothing happened. After `unknown`, a write must not be tried again. */
export type Outcome =
  | { kind: "result"; reply: CallToolResult }
  | { kind: "toolError"; reply: CallToolResult }
  | { kind: "notSent"; reason: string }
  | { kind: "unknown"; reason: string };

/** One server, through the official client. Whatever fails is a `Problem` or an `Outcome`, with no secret in it. */
export class Connection {
  /** Whether the server has said, since it was last listed, that its tools changed. */
  isStale = false;
  private client?: Client;
  private transport?: ChildTransport | StreamableHTTPClientTransport;

  constructor(
    private readonly name: string,
    private readonly revealed: Revealed,
  ) {}

  get isOpen(): boolean {
    return this.client?.transport !== undefined && (this.child?.isOpen ?? true);
  }

  /** Connects if need be and lists every tool, all within `seconds`. If that fails, the connection is closed. */
  async list(seconds: number): Promise<ListedTool[]> {
    const options = { signal: AbortSignal.timeout(seconds * 1000), timeout: seconds * 1000 };
    try {
      this.isStale = false;
      return await this.pages(this.client ?? (await this.connect(options, !("url" in this.revealed.launch))), options);
    } catch (error) {
      await this.close();
      if (error instanceof Problem) throw error;
      const { cause, next } = explain(error, { ...this.revealed, child: this.child, seconds });
      throw new Problem(`${this.name} ${cause}`, next, EXIT.unavailable);
    }
  }

  async call(tool: ListedTool, args: Record<string, unknown>, seconds: number, signal?: AbortSignal): Promise<Outcome> {
    if (signal?.aborted) return { kind: "notSent", reason: "The call was cancelled." };
    if (!this.client || !this.isOpen) return { kind: "notSent", reason: `${this.name} is no longer connected.` };
    try {
      // Given this, the client neither sends a call twice nor throws away a result that strays from its schema.
      const toolDefinition = { name: tool.name, inputSchema: tool.inputSchema } as McpTool;
      const options = { toolDefinition, timeout: seconds * 1000, signal };
      const reply = await this.client.callTool({ name: tool.name, arguments: args }, options);
      return { kind: reply.isError ? "toolError" : "result", reply: this.withoutTokens(reply) };
    } catch (error) {
      const { cause } = explain(error, { ...this.revealed, child: this.child, seconds });
      const reason = signal?.aborted ? "The call was cancelled after it was sent." : `${this.name} ${cause}`;
      const kind = failedCall(error);
      // The next call starts a new session.
      if (kind === "notSent") await this.close();
      if (kind !== "toolError") return { kind, reason };
      return { kind, reply: { isError: true, content: [{ type: "text", text: reason }] } };
    }
  }

  async close(): Promise<void> {
    const { transport } = this;
    if (transport instanceof StreamableHTTPClientTransport) {
      const timer = setTimeout(() => void transport.close(), GOODBYE_MS);
      await transport.terminateSession().catch(() => undefined);
      clearTimeout(timer);
    }
    await transport?.close();
  }

  private get child(): ChildTransport | undefined {
    return this.transport instanceof ChildTransport ? this.transport : undefined;
  }

  /** Some older programs exit at the newer greeting, so a program gets that only after refusing the older one. */
  private async connect(options: { signal: AbortSignal; timeout: number }, isOlder: boolean): Promise<Client> {
    const { launch } = this.revealed;
    this.transport = "url" in launch ? this.overHttp(launch.url, launch.headers) : new ChildTransport(launch);
    const client = new Client(
      { name: "sayback", version },
      { versionNegotiation: { mode: isOlder ? "legacy" : "auto" } },
    );
    client.setNotificationHandler("notifications/tools/list_changed", () => {
      this.isStale = true;
    });
    try {
      await client.connect(this.transport, options);
    } catch (error) {
      if (!isOlder || !(error instanceof UnsupportedProtocolVersionError)) throw error;
      await this.close();
      return this.connect(options, false);
    }
    this.client = client;
    return client;
  }

  private overHttp(address: string, given: Record<string, string>): StreamableHTTPClientTransport {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (!url || !/^https?:$/.test(url.protocol)) {
      throw new Problem(`${this.name} has no http:// or https:// address.`, "Correct the address and add it again.");
    }
    const login = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
    const headers = {
      ...(login !== ":" && { Authorization: `Basic ${Buffer.from(login).toString("base64")}` }),
      ...given,
    };
    const hasSecret = Object.keys(headers).length > 0 || url.search !== "" || looksLikeToken(url.pathname);
    if (url.protocol === "http:" && !isLoopback(url) && hasSecret) {
      throw new Problem(`The credentials for ${this.name} would travel unencrypted.`, "Use its https:// address.");
    }
    Object.assign(url, { username: "", password: "" });
    return new StreamableHTTPClientTransport(url, { requestInit: { headers } });
  }

  /** The client's own paging takes a cursor that repeats for the end of the list, which may then be short. */
  private async pages(client: Client, options: { signal: AbortSignal; timeout: number }): Promise<ListedTool[]> {
    if (!client.getServerCapabilities()?.tools) return [];
    const fault = (what: string): Problem =>
      new Problem(`${this.name} ${what}.`, "Update the server, or report it to its makers.", EXIT.unavailable);
    const tools = new Map<string, ListedTool>();
    const cursors = new Set<string | undefined>();
    for (let cursor: string | undefined; ; ) {
      cursors.add(cursor);
      const page = await client.request({ method: "tools/list", params: { cursor } }, options);
      for (const tool of this.withoutTokens(page.tools)) tools.set(tool.name, listedToolSchema.parse(tool));
      if (tools.size > MAX_TOOLS) throw fault(`lists over ${MAX_TOOLS} tools`);
      cursor = page.nextCursor;
      // An empty cursor is a cursor, but some servers mean the end by it, and then start again.
      if (cursor === undefined || (cursors.has(cursor) && cursors.has(""))) return [...tools.values()];
      if (cursors.has(cursor)) throw fault("lists its tools in pages that go round in a loop");
      if (cursors.size >= MAX_PAGES) throw fault(`lists its tools in over ${MAX_PAGES} pages`);
    }
  }

  /** A setting that is an ordinary word is left alone, since blanking it would damage what the server says. */
  private withoutTokens<T>(value: T): T {
    const parts = this.revealed.secrets.flatMap((secret) => secret.split(/[\s:;=@&"',]+/));
    const tokens = parts.filter((part) => part.length >= 12 && !/^[/\\.~]/.test(part) && looksLikeToken(part));
    if (tokens.length === 0) return value;
    return JSON.parse(JSON.stringify(value), (_, it) => (typeof it === "string" ? withoutSecrets(it, tokens) : it));
  }
}
