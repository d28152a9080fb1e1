import { type ChildProcessWithoutNullStreams, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import spawn from "cross-spawn";
import { onExit } from "signal-exit";
import type { CommandLaunch } from "./launch.ts";

const MAX_MESSAGE_MEGABYTES = 32;
const GRACE_MS = 500;
const KEPT_CHARACTERS = 8000;
const IS_WINDOWS = process.platform === "win32";

/**
 * Stdio for the official client. Its own transport stops only the process that it started, which under `npx` or a
 * shell is not the server. This one gives the server a process group, and stops the group.
 */
export class ChildTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** The last of what it wrote on stderr. */
  complaints = "";
  /** The first of what it wrote on stdout, until some of that is MCP. */
  junk: string | undefined = "";
  /** How it ended, if that was not our doing. */
  ending?: string;
  private child?: ChildProcessWithoutNullStreams;
  private exited?: Promise<unknown>;
  private closing?: Promise<void>;
  private forget?: () => void;
  private readonly buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_MEGABYTES * 1024 * 1024 });

  constructor(private readonly launch: CommandLaunch) {}

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.launch;
    const options = { cwd, env: { ...getDefaultEnvironment(), ...env }, detached: !IS_WINDOWS, windowsHide: true };
    const child = spawn(command, args, options) as ChildProcessWithoutNullStreams;
    await once(child, "spawn");
    this.child = child;
    this.forget = onExit(() => this.signal("SIGKILL"));
    this.exited = new Promise((resolve) => child.once("close", resolve));
    child.once("exit", (code, signal) => {
      if (!this.closing) this.ending = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      void this.close();
    });
    for (const emitter of [child, child.stdin]) emitter.on("error", (error) => this.onerror?.(error));
    child.stdout.on("data", (chunk: Buffer) => this.receive(chunk));
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      this.complaints = (this.complaints + chunk).slice(-KEPT_CHARACTERS);
    });
  }

  get isOpen(): boolean {
    return this.child !== undefined && !this.closing;
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin.write(serializeMessage(message));
  }

  close(): Promise<void> {
    this.closing ??= this.stop();
    return this.closing;
  }

  private async stop(): Promise<void> {
    const { child, exited } = this;
    const grace = (): Promise<unknown> => Promise.race([exited, sleep(GRACE_MS, undefined, { ref: false })]);
    if (child) {
      child.stdin.end();
      for (const signal of ["SIGTERM", "SIGKILL"] as const) {
        await grace();
        this.signal(signal);
      }
      await grace();
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      this.forget?.();
    }
    this.onclose?.();
  }

  private signal(signal: NodeJS.Signals): void {
    const pid = this.child?.pid as number;
    try {
      if (!IS_WINDOWS) process.kill(-pid, signal);
      else if (this.child?.exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"]);
    } catch {
      // The group is empty already.
    }
  }

  private receive(chunk: Buffer): void {
    if (this.junk === "") this.junk = chunk.toString("utf8", 0, KEPT_CHARACTERS);
    try {
      this.buffer.append(chunk);
    } catch {
      this.ending = `sent a message of over ${MAX_MESSAGE_MEGABYTES} MB`;
      this.child?.stdout.destroy();
      return void this.close();
    }
    for (;;) {
      try {
        const message = this.buffer.readMessage();
        if (!message) return;
        this.junk = undefined;
        this.onmessage?.(message);
      } catch (error) {
        this.onerror?.(error as Error);
      }
    }
  }
}
