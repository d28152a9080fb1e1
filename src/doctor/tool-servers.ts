import { changedSinceApproval, describeChanged } from "../catalogue/agent-news.ts";
import { type Catalogue, type Server, toolsOf, withServer } from "../catalogue/catalogue.ts";
import { readCatalogue } from "../catalogue/stored.ts";
import { listServer } from "../catalogue/toolbox.ts";
import { digest } from "../text/digest.ts";
import { type Finding, probe } from "./finding.ts";

/** Asks each server for its tools, and compares them with the catalogue's and with what agents were approved for. */
export async function checkToolServers(): Promise<Finding[]> {
  let live: Catalogue = { format: 1, servers: [] };
  const file = await probe("catalogue", () => {
    live = readCatalogue();
    return { status: "ok", detail: "No tools are connected. `sayback tools add` connects some." };
  });
  if (file.status === "fail") return [file];

  async function check({ tools, ...source }: Server): Promise<Omit<Finding, "subject">> {
    if (!source.launch) {
      const mend = `To run agents, connect it with \`sayback tools add --name ${source.name} -- COMMAND\`.`;
      return { status: "warn", detail: "This is a saved list, with no server to call.", mend };
    }
    const listing = await listServer(source);
    live = withServer(live, source, listing);
    const isSame = digest(listing) === digest(tools.map(({ listed }) => listed));
    if (isSame) return { status: "ok", detail: `It answers, and has the ${tools.length} tools in the catalogue.` };
    const mend = `Run \`sayback tools refresh ${source.name}\`.`;
    return { status: "warn", detail: "Its tools are no longer the ones in the catalogue.", mend };
  }

  const servers = await Promise.all(live.servers.map((it) => probe(`tools: ${it.name}`, () => check(it))));
  const agents = changedSinceApproval(toolsOf(live)).map(
    (changed): Finding => ({
      subject: `agent: ${changed.agent}`,
      status: changed.stopsCalls && servers.length > 0 ? "fail" : "warn",
      detail: describeChanged(changed),
      mend: `Run \`${changed.next}\`.`,
    }),
  );
  return [...(servers.length > 0 ? servers : [file]), ...agents];
}
