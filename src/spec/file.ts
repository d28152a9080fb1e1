import { stringify } from "yaml";
import { digest } from "../text/digest.ts";
import { parseShaped } from "./document.ts";
import { referenceFaults, sizeFaults } from "./faults.ts";
import { type Spec, specSchema } from "./spec.ts";

/** `file` only names the text in messages. */
export function parseSpec(text: string, file: string): Spec {
  return parseShaped(text, file, specSchema, (spec) => {
    const tooLarge = sizeFaults(spec);
    return tooLarge.length > 0 ? tooLarge : referenceFaults(spec);
  });
}

/** Always the same bytes for the same specification: the schema fixes the order of keys. */
export function specToYaml(spec: Spec): string {
  return stringify(specSchema.parse(spec), { lineWidth: 120, aliasDuplicateObjects: false });
}

/** What an approval binds to, and the name of the approved version. */
export function specDigest(spec: Spec): string {
  return digest(spec);
}
