import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** A server on loopback that lists these models, in the shape that both APIs share. `state` may be changed. */
export async function listingServer(models, wantedKey) {
  const state = { models, raw: undefined };
  const requests = [];
  const server = createServer(({ method, url, headers }, response) => {
    requests.push({ method, url, authorization: headers.authorization });
    const refused = wantedKey && headers.authorization !== `Bearer ${wantedKey}`;
    const list = { data: state.models.map((id) => ({ id })), has_more: false };
    response.writeHead(refused ? 401 : 200, { "content-type": "application/json" });
    response.end(state.raw ?? JSON.stringify(refused ? { error: { message: `Bad ${headers.authorization}` } } : list));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { host, url: `http://${host}/v1`, state, requests, close };
}
