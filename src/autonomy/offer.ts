import { type Dialog, pick } from "../dialog/dialog.ts";
import { voiceOf } from "../readback/voice.ts";
import type { Spec } from "../spec/spec.ts";
import { oneLine } from "../text/printable.ts";
import { speaker } from "../wording/wording.ts";
import type { Prospect } from "./promotion.ts";
import { type Agreement, FALL_BACK, SUGGEST } from "./trust.ts";

/** A promotion, as it is put to a person. */
export interface Offer {
  spec: Spec;
  prospect: Exclude<Prospect, { kind: "lacks" }>;
  agreement: Agreement;
  /** Whether it takes over from an earlier version. */
  replaces: boolean;
  /** The tools that could be released, and those of them that the command line named. */
  held: string[];
  named?: string[];
}

/** The tools to release, or undefined for a no. Enter alone never promotes. */
export function* askPromotion(offer: Offer): Dialog<string[] | undefined> {
  const { spec, prospect, held, named } = offer;
  const say = speaker(spec.language, "stages");
  const release = named ?? (held.length > 0 ? yield* askReleases(offer) : []);
  if (prospect.kind === "top" && release.length === 0) return undefined;
  const releases = release.length > 0 ? [say("offer.releases", { tools: voiceOf(spec).tools(release, "and") })] : [];
  const choice = yield* pick({
    title: say(`offer.${prospect.kind}`, { name: oneLine(spec.name) }),
    help: [...consequences(offer), ...releases].join(" "),
    options: [
      { value: "no", label: say("offer.no") },
      { value: "yes", label: say(`offer.${prospect.kind}.yes`) },
    ],
  });
  return choice === "yes" ? release : undefined;
}

/** One at a time, so that a release is never the side effect of a key pressed in a list. */
function* askReleases({ spec, held }: Offer): Dialog<string[]> {
  const [say, voice] = [speaker(spec.language, "stages"), voiceOf(spec)];
  const options = (["no", "yes"] as const).map((value) => ({ value, label: say(`release.${value}`) }));
  const released: string[] = [];
  for (const tool of held) {
    const title = say("release.title", { tool: voice.tools([tool], "and") });
    if ((yield* pick({ title, help: say("release.help"), options })) === "yes") released.push(tool);
  }
  return released;
}

function consequences({ spec, prospect, agreement, replaces }: Offer): string[] {
  const say = speaker(spec.language, "stages");
  if (prospect.kind === "top") return [];
  if (prospect.kind === "copilot") return [say("offer.copilot.help"), ...(replaces ? [say("offer.replaces")] : [])];
  return [
    say(prospect.earned ? "offer.earned" : "offer.early", { ...agreement, ...SUGGEST }),
    say("offer.autonomous.help", FALL_BACK),
  ];
}
