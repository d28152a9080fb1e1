import * as z from "zod";
import { argumentsOf } from "../../spec/fields.ts";
import type { JsonSchema, Tool } from "../../spec/tool.ts";
import { clipped } from "../../text/shorten.ts";
import type { Access } from "../access.ts";
import type { Briefing } from "../briefing.ts";
import { toolAddress } from "../contracts.ts";
import { literal } from "../exact.ts";
import { identifier, namer } from "../names.ts";
import { kebabName } from "./skill.ts";

const READ_VERBS = ["get", "check"];
const WRITE_VERBS = ["record", "approve", "request"];
const MAX_OWN_DESCRIPTION = 700;
const TIMEOUT_MS = 15_000;

const parameterFormat = z.strictObject({
  type: z.enum(["string", "number", "boolean", "array", "object"]),
  required: z.boolean(),
  description: z.string(),
});

export const toolFormat = z.strictObject({
  workspace_id: z.string(),
  name: kebabName.regex(new RegExp(`^(${[...READ_VERBS, ...WRITE_VERBS].join("|")})\\b`)),
  description: z.string().min(1).max(1024),
  language: z.literal("javascript"),
  code: z.string().includes("async function main(params)"),
  parameters: z.record(z.string(), parameterFormat),
  enable_globally: z.literal(false),
});

type Parameter = z.infer<typeof parameterFormat>;

/** Verb, then object. The verb tells a reader whether the tool changes anything. */
export function conduitNamer({ granted }: Access): (tool: string) => string {
  const reads = new Set(granted.filter(({ effect }) => effect === "read").map(({ name }) => name));
  const reword = (name: string): string => {
    const verbs = reads.has(name) ? READ_VERBS : WRITE_VERBS;
    const words = identifier(name, "-").split("-");
    const verb = words.find((word) => verbs.includes(word)) ?? verbs[0];
    return [verb, ...words.filter((word) => word !== verb)].join("-");
  };
  return namer(
    granted.map(({ name }) => name),
    "-",
    { reword },
  );
}

export function contractOf({ say, name: job }: Briefing, tool: Tool, name: string, endpoint?: string): object {
  const kind = tool.effect === "read" ? "read" : "write";
  const what = clipped(tool.description || tool.name, MAX_OWN_DESCRIPTION).replace(/\.$/, "");
  const address = toolAddress(endpoint, tool.name);
  const parameters = parametersOf(tool);
  return {
    name,
    description: say(`conduit.tool.${kind}`, { what, job: clipped(job, 60) }),
    language: "javascript",
    code: address && codeOf(tool, address, parameters),
    parameters,
    enable_globally: false,
  };
}

/** Conduit takes a flat list and not JSON Schema, so choices and inner fields go in the description. */
function parametersOf(tool: Tool): Record<string, Parameter> {
  const { properties = {}, required = [] } = tool.inputSchema as {
    properties?: Record<string, JsonSchema>;
    required?: string[];
  };
  const fields = argumentsOf(tool);
  const entries = Object.entries(properties).map(([key, schema]): [string, Parameter] => {
    const own = fields.find(({ path }) => path === key);
    const inner = fields.filter(({ path }) => path.startsWith(`${key}.`));
    const plain = own?.type === "text" ? "string" : own && own.type !== "other" ? own.type : "object";
    const isList = own?.list || schema?.type === "array";
    const description = [
      own?.description ?? schema?.description,
      own?.values && `[${own.values.map(literal).join(", ")}]`,
      inner.length > 0 && `(${inner.map(({ path, type }) => `${path.slice(key.length + 1)}: ${type}`).join(", ")})`,
    ];
    const isRequired = [required].flat().includes(key);
    return [
      key,
      { type: isList ? "array" : plain, required: isRequired, description: description.filter(Boolean).join(" ") },
    ];
  });
  return Object.fromEntries(entries);
}

/** Posts the arguments to the operator's backend once, and tells the agent what it may claim. It never throws. */
function codeOf(tool: Tool, address: string, parameters: Record<string, Parameter>): string {
  const required = Object.keys(parameters).filter((key) => parameters[key]?.required);
  const choices = argumentsOf(tool).flatMap(({ path, values }) =>
    values && path in parameters ? [[path, values]] : [],
  );
  const unknown =
    tool.effect === "read"
      ? "No answer came back. What you asked about is unknown, so do not guess it."
      : "Nobody knows whether this happened. Do not say that it did, and do not send it again.";
  return `async function main(params) {
  const refused = (reason) => ({
    message: "This was not done, so do not say that it was.",
    rawData: { success: false, reason },
  });
  for (const key of ${literal(required)}) {
    if (params?.[key] == null) return refused(key + " is missing");
  }
  for (const [key, allowed] of ${literal(choices)}) {
    const given = [params?.[key] ?? []].flat();
    if (!given.every((value) => allowed.includes(value))) return refused(key + " is not one of its choices");
  }
  try {
    const response = await fetch(${literal(address)}, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(params ?? {}),
      signal: AbortSignal.timeout(${TIMEOUT_MS}),
    });
    if (response.status >= 400 && response.status < 500) return refused(await response.text());
    if (response.ok) {
      const result = await response.json();
      if (result?.success === false) return refused(result);
      return { message: "This worked. Rely on rawData.result and on nothing more.", rawData: { success: true, result } };
    }
  } catch {}
  return { message: ${literal(unknown)}, rawData: { success: null } };
}
`;
}
