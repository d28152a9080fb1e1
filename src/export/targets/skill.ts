import * as z from "zod";
import { specDigest } from "../../spec/file.ts";
import { toolSummary } from "../../spec/tool.ts";
import { shortDigest } from "../../text/digest.ts";
import { oneLine } from "../../text/printable.ts";
import { clipped } from "../../text/shorten.ts";
import { speaker } from "../../wording/wording.ts";
import { Briefing, blocks, bullets, section } from "../briefing.ts";
import { code } from "../exact.ts";
import { headedFile } from "../files.ts";
import { unexpanded, unfenced } from "../inert.ts";
import { identifier } from "../names.ts";
import type { Order, Target, Written } from "../target.ts";

const MAX_DESCRIPTION = 1024;

export const kebabName = z
  .string()
  .max(64)
  .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/);

// It has no `allowed-tools`, which restricts nothing and would spare a tool the host's own permission prompt.
const skillFormat = z.object({
  header: z.strictObject({
    name: kebabName,
    description: z.string().min(1).max(MAX_DESCRIPTION),
    metadata: z.record(z.string(), z.string()),
  }),
  body: z.string().min(1),
});

export const skill: Target = { title: "Agent Skills", needs: () => [], onlyInstructs: true, write };

/** For a header's `description`. */
export function headline(briefing: Briefing): string {
  return clipped(unfenced(briefing.summary()), MAX_DESCRIPTION);
}

function write({ id, spec, access, approved }: Order): Written {
  const briefing = new Briefing(spec, access);
  const name = identifier(id, "-");
  const metadata = { "sayback-version": `${approved ? "approved" : "draft"} ${shortDigest(specDigest(spec))}` };
  const tools = access.granted.map((tool) => `${code(tool.name)} ${oneLine(toolSummary(tool))}`.trim());
  const toolSection = section(
    briefing.say("heading.tools"),
    tools.length > 0 ? briefing.say("tools.host") : "",
    bullets(tools),
  );
  const body = unexpanded(blocks(`# ${briefing.name}`, briefing.markdown(toolSection)));
  return {
    files: [headedFile(`${name}/SKILL.md`, skillFormat, { name, description: headline(briefing), metadata }, body)],
    carried: {
      trigger: spec.trigger.kind === "schedule" ? "setUpThere" : "matched",
      order: "told",
      exceptions: "told",
      closing: "told",
    },
    notes: [speaker(spec.language, "exporting")("note.skill")],
  };
}
