import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, resolve } from "node:path";
import { type CommandLaunch, type Launch, mapLaunch, mapValues, REFERENCE } from "./launch.ts";

/** A launch that is safe to store and print, and the values that were taken out of it, by variable. */
export interface Concealed {
  launch: Launch;
  secrets: Record<string, string>;
  /** Those of them that are only ordinary words, and most likely no secret. */
  words: Record<string, string>;
}

type Hide = (value: string, label: string) => string;

/** A label that no option, variable or header has. */
const WORD = " word";

const SECRET_NAME = /key|token|secret|pass|pwd|auth|cred|cookie|header|bearer|session|dsn|^-(pat|[pkHu]|-pat|-pin)$/i;
const TOKEN_PREFIX = /(^|[^a-z\d])([sprx]k|gh[a-z]|xox[a-z]|glpat|hf|ntn|pat|tok|token|secret|key)[-_]\w/i;
const LAUNCHER = /^(npx|npm|pnpm|bunx?|deno|node|tsx|uvx?|pipx|python[\d.]*|docker|podman)(\.exe|\.cmd)?$/i;
const LAUNCHING = /^(-[yimq]|--(yes|rm|init)|run|exec|dlx|npx|stdio)$/;
/** An option, a relative path, a script, a scoped package or an image in a registry. A password could be any other word. */
const PLAIN =
  /^(--[a-z][a-zA-Z-]*|-[a-z]|(\.{1,2}|~|\$\{\w+\})([/\\].*)?|.*\.([mc]?[jt]s|py|jar)|@[\w-]+\/.+|[\w.-]+\.\w+\/.+)$/;
const PLAIN_PAIR = /^(--port \d+|(-e|--env) [A-Z]+_[A-Z_]+)$/;
const WITH_DEFAULT = /\$\{(\w+):-([^}]*)\}/g;
const ADDRESS = /^([a-z][a-z\d+.-]*:\/\/)(?:(.*)@)?([^/?#]*)([^?#]*)(.*)$/is;

/** Nothing marks a secret as one, so a value is kept only if it is plainly something else. */
export function conceal(server: string, given: Launch): Concealed {
  const secrets: Record<string, string> = {};
  const words: Record<string, string> = {};
  const hide: Hide = (value, label) => {
    if (/^((Bearer|Basic|Token) )?$/i.test(value.replace(REFERENCE, ""))) return value;
    const stem = `SAYBACK_${server}_${label}`.toUpperCase().replace(/[^A-Z\d]+/g, "_");
    let variable = stem;
    for (let copy = 2; variable in secrets; copy++) variable = `${stem}_${copy}`;
    secrets[variable] = value;
    if (label === WORD) words[variable] = value;
    return `\${${variable}}`;
  };
  const launch = mapLaunch(given, (text) =>
    text.replace(WITH_DEFAULT, (_, variable: string, fallback: string) => {
      secrets[variable] = fallback;
      return `\${${variable}}`;
    }),
  );
  if ("url" in launch) {
    return {
      launch: { url: concealAddress(launch.url, hide), headers: mapValues(launch.headers, hide) },
      secrets,
      words,
    };
  }
  const env = mapValues(launch.env, (value, name) => concealSetting(value, name, hide));
  const program = programAt(launch);
  const spareWord: Hide = (value, label) => (label === WORD ? value : hide(value, label));
  const args = launch.args.map((arg, at) =>
    concealArgument(arg, launch.args[at - 1] ?? "", launch.cwd, at === program ? spareWord : hide),
  );
  return { launch: { ...launch, args, env }, secrets, words };
}

function concealSetting(value: string, name: string, hide: Hide): string {
  return isPlace(value) || /^(true|false|[01])$/i.test(value) ? value : hide(value, name);
}

/** By its folder, so that the answer stays the same once the server has made the file. */
function isPlace(value: string): boolean {
  return isAbsolute(value) && dirname(value) !== dirname(dirname(value)) && existsSync(dirname(value));
}

/** Which argument names the package, script or image that a launcher such as `npx` runs, or -1. */
function programAt({ command, args }: CommandLaunch): number {
  return LAUNCHER.test(basename(command)) ? args.findIndex((arg) => !LAUNCHING.test(arg)) : -1;
}

function concealArgument(arg: string, previous: string, cwd: string, hide: Hide): string {
  const flag = /^--?[a-z][\w-]*$/i.test(previous) ? previous : "";
  if (SECRET_NAME.test(flag) && !/^(--[a-z-]+|-[a-z])$/.test(arg)) return hide(arg, flag);
  if (isPlace(arg)) return arg;
  const [, name, value = ""] = /^([\w.-]{1,60})=([^=].*)$/s.exec(arg) ?? [];
  if (name && !looksLikeToken(name.replace(/[A-Z]/g, "a"))) {
    return `${name}=${name.startsWith("-") ? concealArgument(value, name, cwd, hide) : concealSetting(value, name, hide)}`;
  }
  if (ADDRESS.test(arg)) return concealAddress(arg, hide);
  const bare = arg.replace(REFERENCE, "");
  const isWord = /^[\p{L}\p{N}_@.,/\\~-]*(:[\w./\\-]+)?$/u.test(bare) && !/^[\w.-]+:[^\\\d]/.test(bare);
  const isOrdinary = (isWord && !looksLikeToken(bare)) || existsSync(resolve(cwd, arg));
  if (!isOrdinary) return hide(arg, flag || "argument");
  // A password may begin with a slash, so an absolute path is plain only if it is there.
  const isPlain =
    (isAbsolute(arg) && existsSync(arg)) || LAUNCHING.test(arg) || PLAIN.test(arg) || PLAIN_PAIR.test(`${flag} ${arg}`);
  return isPlain ? arg : hide(arg, WORD);
}

function concealAddress(address: string, hide: Hide): string {
  const [, scheme, login, host = "", path = "", query = ""] = ADDRESS.exec(address) ?? [];
  if (!scheme)
    return address.startsWith("${") && !address.includes("?") ? concealPath(address, hide) : hide(address, "url");
  if (/[;=\s]|:(?![\d$:]|[\da-f]*\])/i.test(host + path) || /[?#]/.test(login ?? "")) return hide(address, "url");
  const rest = query.replace(
    /(?<=[?&#])(?:([\w.-]+)=(?=[^=&#]))?([^&#]+)/g,
    (_, name: string | undefined, value: string) => (name ? `${name}=${hide(value, name)}` : hide(value, "query")),
  );
  return `${scheme}${login ? `${hide(login, "login")}@` : ""}${host}${concealPath(path, hide)}${rest}`;
}

function concealPath(path: string, hide: Hide): string {
  return path.replace(/[^/]+/g, (part) => (looksLikeToken(part.replace(REFERENCE, "")) ? hide(part, "path") : part));
}

/** Has a run of characters that no one would choose as a name, or starts as issued tokens do. */
export function looksLikeToken(text: string): boolean {
  const isRandom = (run: string): boolean =>
    run.length > 20 || (run.length >= 8 && (/\d\D|\d{3}/.test(run) || (run.match(/[A-Z]/g)?.length ?? 0) > 2));
  return TOKEN_PREFIX.test(text) || text.split(/[^A-Za-z\d]+/).some(isRandom);
}

/** `text` with each of `secrets` blanked, however a server may have spelt it. */
export function withoutSecrets(text: string, secrets: string[]): string {
  const spellings = secrets
    .flatMap((secret) => [secret, ...secret.split(/[\s:;=@&"',]+/).filter((part) => part.length >= 6)])
    .flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)])
    .filter((spelling) => spelling.length >= 3)
    .sort((a, b) => b.length - a.length);
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, "[hidden]"), text);
}
