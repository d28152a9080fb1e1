import type { Language } from "../wording/languages.ts";
import { speaker } from "../wording/wording.ts";
import type { FailureKind, Model, ModelFailure } from "./model.ts";

/** Only here does the remedy depend on the detail. Elsewhere an author is spared them. */
const NEEDS_DETAIL: FailureKind[] = ["rejected", "wrongAddress", "overCeiling", "unpriced"];

/** What happened and what to do, for an author. */
export function explainFailure(
  failure: Pick<ModelFailure, "kind" | "message">,
  model: Pick<Model, "name" | "destination">,
  language: Language,
): string {
  const say = speaker(language, "model");
  const place = { host: model.destination.host, local: String(model.destination.local) };
  const words = say(failure.kind, { ...place, where: say("where", place), model: model.name });
  const withDetail = NEEDS_DETAIL.includes(failure.kind) && failure.message;
  return withDetail ? `${words} ${say("detail", { detail: failure.message })}` : words;
}
