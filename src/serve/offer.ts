import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import * as z from "zod";
import { wireSchema } from "../model/wire-tools.ts";
import { CONTROLS, FINISH, HAND_OVER, NEXT_ROUND, RAISE } from "../runner/control-tools.ts";
import { allExceptions, stepsOf } from "../spec/elements.ts";
import { everOpenTools } from "../spec/open-tools.ts";
import type { Spec } from "../spec/spec.ts";
import type { JsonSchema } from "../spec/tool.ts";
import { oneLine } from "../text/printable.ts";
import { servedNames, type WireNames } from "../text/wire-names.ts";
import { RESUME, RUN_CONTROLS, START, WAIT } from "./controls.ts";

const ALL_CONTROLS = { ...RUN_CONTROLS, ...CONTROLS };

/** What a host is shown of a version. It is the same at every step: the gate says what is open. */
export class HostOffer {
  readonly names: WireNames;
  private readonly renamed: RegExp;

  constructor(readonly spec: Spec) {
    const real = spec.tools.map(({ name }) => name);
    this.names = servedNames(spec.tools);
    const changed = real.filter((name) => this.names.toWire(name) !== name).sort((a, b) => b.length - a.length);
    const patterns = changed.map((name) => `(?<![\\w-])${name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}(?![\\w-])`);
    this.renamed = new RegExp(["<data>[^<]*</data>", ...patterns].join("|"), "g");
  }

  /** Short, since hosts cut a server's instructions or ignore them. The job itself comes with each run. */
  instructions(): string {
    const job = oneLine(this.spec.name).slice(0, 200);
    return [
      `This server does one job, "${job}", and holds every call to its author's steps and rules.`,
      `For each piece of that work call ${START} first: it returns the steps and rules, and nothing works without it.`,
      `Then work a step at a time, calling ${FINISH} after each. A refusal says why, and what to do instead.`,
      `A held call is decided by a person, never by you: ${WAIT} gives its outcome.`,
      `After a time-out or a lost connection call ${RESUME}, and repeat nothing until you have read it.`,
      "Use no other tool or route for any part of this job.",
    ].join("\n");
  }

  /** No output schema is listed: a host would throw away a real result that strays from one. */
  tools(): ListedTool[] {
    const { spec } = this;
    const usable = everOpenTools(spec);
    const hasExceptions = allExceptions(spec).length > 0;
    const controls = [
      START,
      FINISH,
      hasExceptions && RAISE,
      spec.repeat && NEXT_ROUND,
      HAND_OVER,
      WAIT,
      RESUME,
    ] as const;
    const tools = spec.tools
      .filter(({ name }) => usable.has(name) && !Object.hasOwn(ALL_CONTROLS, name))
      .map(({ name, title, description, inputSchema, effect }) => ({
        name: this.names.toWire(name),
        title,
        description: `${this.whereOpen(name)} ${description}`.trim(),
        inputSchema: wireSchema(inputSchema),
        annotations: { readOnlyHint: effect === "read", destructiveHint: effect === "destructive" },
      }));
    return [...controls.flatMap((name) => (name ? control(name) : [])), ...tools];
  }

  /** Our words, with each tool under the name that the host has for it. Data is left as it is. */
  inHostNames(text: string): string {
    return text.replace(this.renamed, (it) => (it.startsWith("<data>") ? it : this.names.toWire(it)));
  }

  private whereOpen(tool: string): string {
    const places = [
      ...stepsOf(this.spec).flatMap(({ id, reaches }) => (reaches.includes(tool) ? `step "${id}"` : [])),
      ...(allExceptions(this.spec).some(({ reaches }) => reaches?.includes(tool)) ? ["a raised exception"] : []),
    ];
    return places.length > 0 ? `[For ${places.join(" or ")}.]` : "";
  }
}

function control(name: keyof typeof ALL_CONTROLS): ListedTool {
  const { description, ...schema } = z.toJSONSchema(ALL_CONTROLS[name], { io: "input", override: withoutNull });
  return { name, description, inputSchema: wireSchema(schema as JsonSchema), annotations: { destructiveHint: false } };
}

/** A null is taken but not offered, since some hosts refuse a schema with a union in it. */
function withoutNull({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.anyOf?.[1]?.type === "null") Object.assign(jsonSchema, jsonSchema.anyOf[0], { anyOf: undefined });
}
