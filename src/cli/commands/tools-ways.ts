import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const PROJECT_FILES = [".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json"];
const HOME_FILES = [
  ".claude.json",
  ".cursor/mcp.json",
  ...["Library/Application Support", "AppData/Roaming", ".config"].map(
    (it) => `${it}/Claude/claude_desktop_config.json`,
  ),
];

/** For someone who has connected nothing. It looks whether the usual files are there, and opens none. */
export function waysToAdd(): string {
  const found = [...PROJECT_FILES, ...HOME_FILES.map((file) => join(homedir(), file))].filter((it) => existsSync(it));
  const files = found.map((file) => (/\s/.test(file) ? `"${file}"` : file));
  const ways: [string, string[]][] = [
    [
      `The servers that you use in Claude, Cursor or VS Code${files.length > 0 ? ", found here" : ""}`,
      files.length > 0 ? files : ["path/to/mcp.json"],
    ],
    ["An MCP server, by its command", ["-- npx -y @modelcontextprotocol/server-filesystem ./shared"]],
    ["An MCP server, by its address", ["https://example.com/mcp"]],
    ["A saved tools/list result, to write agents against before connecting", ["tools.json"]],
  ];
  return ways.map(([way, sources]) => [`${way}:`, ...sources].join("\n  sayback tools add ")).join("\n\n");
}
