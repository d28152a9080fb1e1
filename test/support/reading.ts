import { readBack } from "../../src/readback/readback.ts";
import { passagesToText } from "../../src/readback/text.ts";
import { parseSpec } from "../../src/spec/file.ts";

const text = { type: "string" };
const inputs = (properties) => ({ type: "object", properties });

export const LIBRARY_TOOLS = [
  {
    name: "loans.get",
    effect: "read",
    description: "Fetch a loan. Includes renewals.",
    inputSchema: inputs({ loan_id: text }),
  },
  {
    name: "fines.waive",
    effect: "destructive",
    description: "Waive a fine.",
    inputSchema: inputs({ loan_id: text, amount: { type: "number" }, cents: { type: "integer" } }),
  },
  { name: "notices.send", effect: "write", description: "Send a notice.", inputSchema: inputs({ to: text }) },
];

/** A small valid job, with `parts` in place of its own. */
export function libraryJob(parts = {}) {
  const job = {
    format: 1,
    name: "Library fines",
    trigger: { kind: "event", text: "a reader disputes a fine" },
    steps: [
      { id: "find", text: "find the loan", reaches: ["loans.get"], said: ["pull up the loan"] },
      { id: "waive", text: "waive the fine", reaches: ["fines.waive"] },
      { id: "tell", text: "tell the reader", reaches: ["notices.send"] },
    ],
    tools: LIBRARY_TOOLS,
  };
  return parseSpec(JSON.stringify({ ...job, ...parts }), "library.yaml");
}

export const waiving = (...where) => ({ tools: ["fines.waive"], where });
export const prose = (spec) => passagesToText(readBack(spec));
