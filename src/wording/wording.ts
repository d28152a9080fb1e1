import { IntlMessageFormat } from "intl-messageformat";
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
const compiled = new Map<string, IntlMessageFormat>();

/** The messages of one file in questions/, in one language. They are written in ICU MessageFormat. */
export function speaker<A extends Area>(language: Language, area: A): Say<A> {
  return (key, values) => {
    const message = WORDING[language][area][key] as string;
    if (!values) return message;
    const id = `${language}/${area}/${key}`;
    const format = compiled.get(id) ?? new IntlMessageFormat(message, language, undefined, { ignoreTag: true });
    compiled.set(id, format);
    return format.format(values) as string;
  };
}
