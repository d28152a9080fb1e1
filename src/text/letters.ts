export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}

export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

/** Leaves an initialism, such as "SMS", as it is. */
export function lowerFirst(text: string): string {
  const [, first = "", second = ""] = /^(.)(.?)/.exec(text) ?? [];
  return second === second.toLowerCase() ? first.toLowerCase() + text.slice(first.length) : text;
}
