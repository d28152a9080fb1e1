import { onTestFinished } from "vitest";
import { replayServer } from "../../bench/replay-server.ts";

/** Answers the labelled interviews' requests from their recordings until the test ends. `env` points Sayback at it. */
export async function recordedServer() {
  const server = await replayServer();
  onTestFinished(server.close);
  return server;
}
