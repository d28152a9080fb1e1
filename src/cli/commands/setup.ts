import { text } from "node:stream/consumers";
import { type KeyStore, keyFor, systemKeychain } from "../../model/keys.ts";
import { listModels } from "../../model/listing.ts";
import { Problem } from "../../problem.ts";
import type { Offer } from "../../setup/ask-model.ts";
import { type PlanFlags, planFromFlags } from "../../setup/from-flags.ts";
import { carryOut, type Plan, type Registration } from "../../setup/plan.ts";
import { summarise } from "../../setup/summary.ts";
import { readSettings, type Settings } from "../../store/settings.ts";
import { columns } from "../columns.ts";
import { type CommonFlags, canPrompt, printMessage, printResult } from "../output.ts";

export interface SetupFlags extends CommonFlags, PlanFlags {
  keyStdin?: boolean;
  show?: boolean;
}

export async function setup(flags: SetupFlags, keys: KeyStore = systemKeychain): Promise<void> {
  if (flags.keyStdin && process.stdin.isTTY) {
    throw new Problem("--key-stdin would show the key as it is typed.", "Pipe it in, or run `sayback setup` alone.");
  }
  let settings = await readSettings();
  const key = flags.keyStdin ? (await text(process.stdin)).trim() : undefined;
  const asked = await planFromFlags({ ...flags, key }, settings, keys);
  const plan = Object.values(asked).some((part) => part !== undefined) ? asked : undefined;
  if (!plan && !flags.show && !canPrompt(flags)) {
    throw new Problem(
      "With no terminal, Sayback cannot ask what to set up.",
      "Give flags, such as `sayback setup --provider ollama --model NAME`, or --show to see what is set.",
    );
  }
  if (plan || !flags.show) settings = await carryOut(plan ?? (await wizard(settings, keys)), keys);
  const { summary, rows } = await summarise(settings);
  printResult(flags, summary, columns(rows));
  printMessage(["", ...summary.warnings, "Next: sayback doctor"].join("\n"));
}

async function wizard(settings: Settings, keys: KeyStore): Promise<Plan> {
  const [{ runDialog }, { askServer }] = await Promise.all([
    import("../../ui/run-dialog.ts"),
    import("../../setup/ask-server.ts"),
  ]);
  for (;;) {
    const server = await runDialog(() => askServer(settings, (name) => Boolean(process.env[name]?.trim())), "en");
    if (!server) return { authoring: "off" };
    let outcome: Plan | "retry" | "restart" = "retry";
    while (outcome === "retry") {
      printMessage(`Asking ${new URL(server.connection.baseUrl).host} for its models…`);
      const [offer, { askModel }] = await Promise.all([offerOf(server, keys), import("../../setup/ask-model.ts")]);
      outcome = await runDialog(() => askModel(settings, server, offer), "en");
    }
    if (outcome !== "restart") return outcome;
  }
}

async function offerOf({ connection, key }: Registration, keys: KeyStore): Promise<Offer> {
  try {
    return { models: await listModels(connection, key ?? (await keyFor(connection, keys))) };
  } catch (error) {
    if (error instanceof Problem) return { models: [], problem: error };
    throw error;
  }
}
