/** Lower case with no accents, for matching what people type. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** A name that is safe in a file name, an id or a shell command. */
export function slug(text: string, maxWords: number): string {
  const words = fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.slice(0, maxWords).join("-").slice(0, 60);
}
