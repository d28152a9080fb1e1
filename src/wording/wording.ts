import { type MessageFormatElement, parse } from "@formatjs/icu-messageformat-parser";
import { type Formatters, formatToParts, IntlMessageFormat } from "intl-messageformat";
import * as en from "../../questions/en/index.ts";
import * as es from "../../questions/es/index.ts";
import * as pt from "../../questions/pt/index.ts";
import type { Language } from "./languages.ts";

type Wording = { [A in keyof typeof en]: Record<keyof (typeof en)[A], string> };
type Area = keyof Wording;

export type MessageKey<A extends Area> = keyof Wording[A] & string;
export type Say<A extends Area> = (key: MessageKey<A>, values?: Record<string, string | number>) => string;

// The type makes a message that one language lacks a compile error.
const WORDING: Record<Language, Wording> = { en, pt, es };
const parsed = new Map<string, MessageFormatElement[]>();

// The class would start Intl for any message at all, which is slow. These start it only for a plural or a number.
const formatters: Formatters = {
  getNumberFormat: (locale, options) => new Intl.NumberFormat(locale, options as Intl.NumberFormatOptions),
  getDateTimeFormat: (...settings) => new Intl.DateTimeFormat(...settings),
  getPluralRules: (...settings) => new Intl.PluralRules(...settings),
};

/** The messages of one file in questions/, in one language. They are written in ICU MessageFormat. */
export function speaker<A extends Area>(language: Language, area: A): Say<A> {
  return (key, values) => {
    const message = WORDING[language][area][key] as string;
    if (!values) return message;
    const elements = parsed.get(message) ?? parse(message, { ignoreTag: true });
    parsed.set(message, elements);
    const parts = formatToParts(elements, language, formatters, IntlMessageFormat.formats, values, undefined, message);
    return parts.map((part) => part.value).join("");
  };
}
