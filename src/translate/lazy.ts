import type { Model } from "../model/model.ts";
import type { KnownReplies, Translator } from "./translation.ts";

/** The translator loads when it is first needed, and there is only ever one. */
export function lazyTranslator(
  model: Model | undefined,
  known: KnownReplies,
  signal?: AbortSignal,
): (() => Promise<Translator>) | undefined {
  if (!model) return undefined;
  let translator: Promise<Translator> | undefined;
  return () => {
    translator ??= import("./translator.ts").then((it) => it.createTranslator({ model, known, signal }));
    return translator;
  };
}
