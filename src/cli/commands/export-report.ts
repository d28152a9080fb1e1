import { accountPassages } from "../../export/account.ts";
import type { Exported } from "../../export/export.ts";
import { keyOf, type Need, NONE, questionOf } from "../../export/needs.ts";
import { hanging, headingToText } from "../../readback/text.ts";
import type { Spec } from "../../spec/spec.ts";
import { shortDigest } from "../../text/digest.ts";
import { oneLine } from "../../text/printable.ts";
import { type Say, speaker } from "../../wording/wording.ts";
import { readingWidth } from "../reading.ts";

interface Occasion {
  spec: Spec;
  version: string;
  status: string;
  platform: string;
  folder: string;
}

/** What an author reads after an export. What was written and what is left to do come last, where the eye lands. */
export function reportOf({ account, files, notes, missing, values }: Exported, occasion: Occasion): string {
  const { spec, version, ...rest } = occasion;
  const say = speaker(spec.language, "exporting");
  const width = readingWidth();
  const listed = (texts: string[]): string => texts.map((text) => hanging(text, width, "- ")).join("\n");
  const standing = accountPassages(spec, account, rest.platform).flatMap(({ heading, sentences }) => {
    const [reason = "", ...parts] = sentences.map(({ text }) => text);
    return [...(heading ? [headingToText(heading, width)] : []), `${hanging(reason, width)}\n${listed(parts)}`.trim()];
  });
  const written = say("written", { ...rest, name: oneLine(spec.name), version: shortDigest(version) });
  const given = Object.entries(values).map(([name, value]) => `${name}=${value}`);
  return [
    ...standing,
    headingToText(say("heading.notes"), width),
    listed(notes),
    ...(missing.length > 0
      ? [headingToText(say("heading.missing"), width), missingLines(missing, say).join("\n")]
      : []),
    ...(given.length > 0 ? [hanging(say("remembered", { values: given.join("; ") }), width)] : []),
    [hanging(written, width), ...files.map(({ path }) => `  ${path}`)].join("\n"),
  ].join("\n\n");
}

export function missingLines(missing: Need[], say: Say<"exporting">): string[] {
  return missing.map((need) => {
    const choices = need.options?.map(({ value }) => value).concat(need.many ? [NONE] : []);
    return `${hanging(questionOf(need, say), readingWidth(), "- ")}\n  --set ${keyOf(need)}=${choices?.join("|") ?? "…"}`;
  });
}
