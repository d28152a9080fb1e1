import { digest } from "./digest.ts";

/** Hosts allow 64 characters, and some first put `mcp__sayback__` in front. */
const MAX_SERVED_LENGTH = 50;

export interface WireNames {
  toWire(name: string): string;
  /** A name that is not known comes back as it is. */
  fromWire(name: string): string;
}

/** Each name in at most `most` letters, digits, `_` and `-`, and no two alike. */
export function wireNamesOf(names: string[], most: number): WireNames {
  const respelt = (name: string): string => name.replace(/[^\w-]/g, "_").slice(0, most) || "_";
  const all = [...new Set(names)];
  const real = new Map(all.filter((name) => respelt(name) === name).map((name) => [name, name]));
  for (const name of all.filter((it) => respelt(it) !== it)) {
    const plain = respelt(name);
    real.set(real.has(plain) ? `${plain.slice(0, most - 9)}_${digest(name).slice(0, 8)}` : plain, name);
  }
  const wire = new Map([...real].map(([sent, name]) => [name, sent]));
  return { toWire: (name) => wire.get(name) ?? respelt(name), fromWire: (name) => real.get(name) ?? name };
}

/** What `sayback serve` calls an agent's tools. None is respelt as one of its own, which all begin with `sayback_`. */
export function servedNames(tools: { name: string }[]): WireNames {
  const names = tools.map(({ name }) => name);
  const reserved = names.map(wireNamesOf([], MAX_SERVED_LENGTH).toWire).filter((name) => name.startsWith("sayback_"));
  return wireNamesOf([...reserved, ...names], MAX_SERVED_LENGTH);
}
