import * as z from "zod";

const pairs = z.record(z.string(), z.string());

/** How to reach a server. In the catalogue, each secret in it is a `${VARIABLE}`. */
export const launchSchema = z.union([
  z.strictObject({ command: z.string().min(1), args: z.array(z.string()), env: pairs, cwd: z.string() }),
  z.strictObject({ url: z.string(), headers: pairs }),
]);

export type Launch = z.infer<typeof launchSchema>;
export type CommandLaunch = Extract<Launch, { command: string }>;

export const REFERENCE = /\$\{(\w+)\}/g;

export function mapValues(
  values: Record<string, string>,
  change: (value: string, key: string) => string,
): typeof values {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, change(value, key)]));
}

export function mapLaunch(launch: Launch, change: (text: string) => string): Launch {
  if ("url" in launch) return { url: change(launch.url), headers: mapValues(launch.headers, change) };
  const { command, args, env, cwd } = launch;
  return { command: change(command), args: args.map(change), env: mapValues(env, change), cwd: change(cwd) };
}

export function describeLaunch(launch: Launch | undefined): string {
  if (!launch) return "a saved list, with no server to call";
  return "url" in launch ? launch.url : [launch.command, ...launch.args].join(" ");
}
