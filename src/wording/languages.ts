export const LANGUAGES = ["en", "pt", "es"] as const;

export type Language = (typeof LANGUAGES)[number];

/** The language of a tag or a locale, such as pt-BR or es_MX.UTF-8, if Sayback speaks it. */
export function languageOf(tag: string): Language | undefined {
  const [code] = tag
    .trim()
    .toLowerCase()
    .split(/[^a-z]/);
  return LANGUAGES.find((language) => language === code);
}
