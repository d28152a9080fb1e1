import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { sandbox } from "./cli.ts";

/** A sandbox whose home this process uses too, with these settings and variables. */
export function sharedHome(settings, env = {}) {
  const box = sandbox(env);
  for (const [name, value] of Object.entries({ SAYBACK_HOME: box.home, TZ: "UTC", ...env })) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const file = join(box.home, "settings.json");
  const save = (values) => writeFileSync(file, JSON.stringify(values));
  mkdirSync(box.home);
  if (settings) save(settings);
  return { ...box, save, settings: () => JSON.parse(readFileSync(file, "utf8")) };
}

export function priced(rates, ceilings = {}) {
  const inDollars = Object.entries(ceilings).map(([kind, amount]) => [kind, { amount, currency: "USD" }]);
  return { prices: [{ model: "scripted", currency: "USD", ...rates }], ceilings: Object.fromEntries(inDollars) };
}

export function memoryKeys() {
  const held = new Map();
  return {
    held,
    get: async (address) => held.get(address),
    set: async (address, key) => void held.set(address, key),
    remove: async (address) => void held.delete(address),
  };
}
