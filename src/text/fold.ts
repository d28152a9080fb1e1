/** Lower case with no accents, for matching what people type. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** A name that is safe in a file name, an id or a shell command. */
export function slug(text: string, maxWords: number): string {
  const words = fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.slice(0, maxWords).join("-").slice(0, 60);
}

/** The first of `stem`, `stem-2`, `stem-3` and so on that is accepted. */
export function numberedName(stem: string, accepts: (name: string) => boolean): string {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? stem : `${stem}-${copy}`;
    if (accepts(name)) return name;
  }
}
