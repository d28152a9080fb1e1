import { oneLine } from "../../text/printable.ts";
import { speaker } from "../../wording/wording.ts";
import { accessOf } from "../access.ts";
import { headedFile } from "../files.ts";
import { bodyOf } from "../fuseone/body.ts";
import { agentFormat, type Header, triggerOf } from "../fuseone/format.ts";
import { headerSteps } from "../fuseone/steps.ts";
import { identifier } from "../names.ts";
import type { Need } from "../needs.ts";
import type { Order, Request, Target, Written } from "../target.ts";

export const fuseone: Target = { title: "FuseOne", needs, write };

function needs(request: Request): Need[] {
  const { spec, imported } = request;
  const wanted: (Need | false)[] = [
    { name: "company", shape: "slug", example: "north-shop" },
    { name: "area", shape: "slug", example: "support" },
    { name: "provider", shape: "code", example: "anthropic" },
    { name: "model", shape: "code" },
    { name: "log-entries", shape: "count", example: "60", optional: !!imported?.budget },
    spec.trigger.kind === "event" &&
      !importedTriggers(request) && { name: "event", shape: "code", example: "order.returned" },
    accessOf({}, request).granted.length === 0 && { name: "any-tool", shape: "code" },
  ];
  return wanted.filter((need) => !!need);
}

/** The triggers that an imported agent came with, while its author has not changed when it starts. */
function importedTriggers({ spec, imported }: Request): Header["triggers"] | undefined {
  const triggers = (imported?.triggers ?? []) as Header["triggers"];
  const { kind, cron } = triggerOf(triggers);
  return triggers.length > 0 && kind === spec.trigger.kind && cron === spec.trigger.cron ? triggers : undefined;
}

/** FuseOne accepts a trigger that lacks its schedule or event, and never fires it, so such a one is not written. */
function triggersOf(request: Request): Header["triggers"] {
  const { kind, cron: schedule } = request.spec.trigger;
  const on = request.values.event;
  if (kind === "schedule" && schedule) return [{ type: "cron", schedule }];
  if (kind === "event" && on) return [{ type: "event", on }];
  return kind === "conversation" ? [{ type: "channel" }] : [];
}

function write(order: Order): Written {
  const { spec, access, values } = order;
  const { id = identifier(order.id, "-"), effort, emits, budget, triggers: _, ...later } = order.imported ?? {};
  const tell = speaker(spec.language, "exporting");
  const spare = values["any-tool"] ? [values["any-tool"]] : [];
  const steps = headerSteps(spec, access).map((step, index) =>
    index === 0 ? { ...step, reaches: [...step.reaches, ...spare] } : step,
  );
  const tools = [...access.granted.map(({ name }) => name), ...spare];
  const triggers = importedTriggers(order) ?? triggersOf(order);
  const entries = values["log-entries"];
  const header = {
    id,
    name: oneLine(spec.name) || id,
    company: values.company,
    area: values.area,
    provider: values.provider,
    model: values.model,
    effort,
    tools: tools.length > 0 ? tools : undefined,
    triggers: triggers.length > 0 ? triggers : undefined,
    emits,
    steps: steps.length > 0 ? steps : undefined,
    budget: entries ? { ...(budget as object), steps: Number(entries) } : budget,
    ...later,
  };
  const { kind, cron, timezone } = spec.trigger;
  const isStarted = triggers.length > 0 || kind === "manual";
  return {
    files: [headedFile(`${identifier(String(id), "-")}.agent.md`, agentFormat, header, bodyOf(spec, access))],
    carried: {
      trigger: isStarted ? "started" : "setUpThere",
      order: "forwardOnly",
      exceptions: "told",
      closing: "told",
    },
    notes: [tell("note.fuseone"), ...(cron && timezone ? [tell("note.fuseone.zone", { zone: timezone })] : [])],
  };
}
