import * as z from "zod";
import { servedNames } from "../../text/wire-names.ts";
import { speaker } from "../../wording/wording.ts";
import { Briefing, section } from "../briefing.ts";
import { code } from "../exact.ts";
import { headedFile, jsonFile } from "../files.ts";
import { unexpanded } from "../inert.ts";
import { identifier } from "../names.ts";
import type { Order, Target, Written } from "../target.ts";
import { headline, kebabName } from "./skill.ts";

const SERVER = "sayback";
const SERVED = `mcp__${SERVER}__*`;
/** Each of these could reach a tool's data, start its server or change these settings without the gate. */
const OTHER_ROUTES = [
  ...["Agent", "Bash", "PowerShell", "Monitor", "Edit", "Write", "NotebookEdit"],
  ...["Read", "Glob", "Grep", "WebFetch", "WebSearch"],
];

const text = z.string().min(1);
const rules = z.array(z.string().regex(/^([A-Z]\w+|mcp__[\w-]+(__\*)?)$/));
// Without `tools`, an agent has every tool of the session.
const agentFormat = z.object({
  header: z.strictObject({ name: kebabName, description: text, tools: z.literal(SERVED) }),
  body: text,
});
const settingsFormat = z.strictObject({
  agent: kebabName,
  enabledMcpjsonServers: z.tuple([z.literal(SERVER)]),
  permissions: z.strictObject({ allow: rules, deny: rules }),
});
const serversFormat = z.strictObject({
  mcpServers: z.strictObject({ [SERVER]: z.strictObject({ command: text, args: z.array(text) }) }),
});

export const claudeCode: Target = { title: "Claude Code", needs: () => [], holds: () => "served", write };

function write({ id, spec, access, servers, approved }: Order): Written {
  const briefing = new Briefing(spec, access, { name: servedNames(spec.tools).toWire });
  const { say } = briefing;
  const tell = speaker(spec.language, "exporting");
  const name = identifier(id, "-");
  const served = section(say("heading.tools"), say("served.how", { server: code(SERVER) }), say("served.refusal"));
  const header = { name, description: headline(briefing), tools: SERVED };
  const direct = new Set(servers.map((server) => `mcp__${server.replace(/[^\w-]/g, "_")}`));
  direct.delete(`mcp__${SERVER}`);
  const settings = {
    agent: name,
    enabledMcpjsonServers: [SERVER],
    // Sayback asks the right person itself. Claude Code would ask whoever is at the keyboard.
    permissions: { allow: [SERVED], deny: [...OTHER_ROUTES, ...[...direct].sort()] },
  };
  return {
    files: [
      headedFile(`.claude/agents/${name}.md`, agentFormat, header, unexpanded(briefing.markdown(served))),
      jsonFile(".claude/settings.json", settingsFormat, settings),
      jsonFile(".mcp.json", serversFormat, { mcpServers: { [SERVER]: { command: "sayback", args: ["serve", id] } } }),
    ],
    carried: {
      trigger: ["manual", "conversation"].includes(spec.trigger.kind) ? "started" : "setUpThere",
      order: "served",
      exceptions: "noticed",
      closing: "noticed",
    },
    notes: [tell("note.claude"), ...(approved ? [] : [tell("note.claude.draft")])],
    command: `claude --agent ${name} --mcp-config .mcp.json --strict-mcp-config`,
  };
}
