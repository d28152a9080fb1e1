import { existsSync } from "node:fs";
import * as z from "zod";
import { homePath } from "./home.ts";

const settingsSchema = z.strictObject({
  provider: z.string().optional(),
  model: z.string().optional(),
  baseUrl: z.string().optional(),
});

export type Settings = z.infer<typeof settingsSchema>;

export function settingsPath(): string {
  return homePath("settings.json");
}

export async function readSettings(): Promise<Settings> {
  // `conf` is slow to load, and the first frame waits for this.
  if (!existsSync(settingsPath())) return {};
  const [{ default: Conf }, { parseShaped }, { explained }] = await Promise.all([
    import("conf"),
    import("../spec/document.ts"),
    import("./files.ts"),
  ]);
  return explained(`Could not read ${settingsPath()}`, "Mend the file's permissions, or remove it.", () => {
    const conf = new Conf<Settings>({
      cwd: homePath(),
      configName: "settings",
      configFileMode: 0o600,
      deserialize: (text) => parseShaped(text, settingsPath(), settingsSchema),
    });
    return { ...conf.store };
  });
}
