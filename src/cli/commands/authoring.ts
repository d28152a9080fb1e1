import type { ModelFlags } from "../../model/choose.ts";
import type { Model } from "../../model/model.ts";
import { type Language, languageOf } from "../../wording/languages.ts";
import type { CommonFlags } from "../output.ts";

export interface AuthoringFlags extends CommonFlags, ModelFlags {
  language?: Language;
  form?: boolean;
  tools?: string;
  volume?: number;
}

export function chosenLanguage(flags: AuthoringFlags): Language {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return (
    flags.language ?? languageOf(LC_ALL || LC_MESSAGES || LANG || new Intl.Collator().resolvedOptions().locale) ?? "en"
  );
}

export async function modelFor(
  { form, provider, model, baseUrl }: AuthoringFlags,
  agent?: string,
): Promise<Model | undefined> {
  return form
    ? undefined
    : (await import("../../spend/paid-model.ts")).authoringModel({ provider, model, baseUrl }, agent);
}
