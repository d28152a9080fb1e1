import type { Answers } from "../../src/spec/answers.ts";
import type { JsonSchema } from "../../src/spec/tool.ts";
import type { ListedTool } from "../../src/spec/tool-list.ts";
import type { Database } from "./retail-world.ts";

/** The seven answers. Every rule and exception is the policy's own paragraph; only the outline is written here. */
export function retailAnswers(policy: string): Answers {
  const [opening = "", ...rest] = policy.split(/^## /m);
  const paragraph = (words: string): string => opening.split("\n\n").find((text) => text.includes(words)) ?? "";
  const actionRules = rest.slice(1).map((section) => section.replace(/^### /gm, "").replace(/\n+/g, "\n").trim());
  return {
    trigger: "A customer starts a chat with us.",
    reads: "Who the customer is, their profile, their orders, and the products and items in the shop.",
    steps: [
      paragraph("authenticate the user identity"),
      "Then, for each request that they have: I look up their profile, the order, and any products or items, and do any sums on the calculator.",
      "Then I make the change: cancel the order, change its address, payment or items, return or exchange items, or change their default address.",
    ].join("\n"),
    exceptions: [paragraph("deny user requests"), paragraph("transfer the user")].join("\n"),
    approvals: paragraph("explicit user confirmation"),
    closing: "The customer has no more requests.",
    never: [paragraph("one user per conversation"), paragraph("make up any"), ...actionRules].join("\n"),
  };
}

/** The tools, with output schemas written from the records that they return. */
export function retailTools(tools: ListedTool[], { users, orders, products }: Database): ListedTool[] {
  const id = { type: "string", description: "The user id" };
  const outputs: Record<string, JsonSchema> = {
    find_user_id_by_email: id,
    find_user_id_by_name_zip: id,
    get_user_details: schemaOf(Object.values(users)[0]),
    get_order_details: schemaOf(Object.values(orders)[0]),
    get_product_details: schemaOf(Object.values(products)[0]),
  };
  return tools.map((tool) => ({ ...tool, outputSchema: outputs[tool.name] }));
}

function schemaOf(value: unknown): JsonSchema {
  if (Array.isArray(value)) return { type: "array", items: schemaOf(value[0]) };
  if (typeof value !== "object" || value === null) return { type: typeof value };
  const entries = Object.entries(value);
  const isKeyedById = entries.some(([key]) => /\d{4}/.test(key));
  if (isKeyedById) return { type: "object" };
  return { type: "object", properties: Object.fromEntries(entries.map(([key, child]) => [key, schemaOf(child)])) };
}
