// The ways in which a poor model goes wrong, each made once in a copy of a good reply.
import { argumentsOf } from "../src/spec/fields.ts";
import type { Tool } from "../src/spec/tool.ts";

// biome-ignore lint/suspicious/noExplicitAny: a reply of any pass
type Json = any;

export interface Fault {
  kind: string;
  reply: Json;
  /** The words of the item that was damaged. */
  at: number[][];
  /** For a changed limit, the figure that was there. */
  figure?: number;
}

const FLIPPED: Record<string, string> = { ">": "<", ">=": "<=", "<": ">", "<=": ">=", "=": "!=", "!=": "=" };
const LISTS: Record<string, string> = { steps: "a step", exceptions: "an exception", rules: "a rule" };

export function* faultsIn(reply: Json, catalogue: Tool[]): Generator<Fault> {
  for (const [list, noun] of Object.entries(LISTS)) {
    for (const [index, item] of (reply[list] ?? []).entries()) {
      const fault = (kind: string, damage: (copy: Json, siblings: Json[]) => unknown, figure?: number): Fault => {
        const copy = structuredClone(reply);
        damage(copy[list][index], copy[list]);
        return { kind, reply: copy, at: item.at, figure };
      };
      const toolsOf = (it: Json): string[] => it.tools ?? it.guards?.[0]?.tools ?? [];
      const limitsOf = (it: Json): Json[] =>
        (it.guards ?? []).flatMap((guard: Json) => [...(guard.where ?? []), ...(guard.tally ? [guard.tally] : [])]);

      yield fault(`drop ${noun}`, (_, siblings) => siblings.splice(index, 1));
      yield fault("invent a quote", (copy) => copy.at.splice(0, 1, [9001, 9005]));
      const [tool] = toolsOf(item);
      if (tool) {
        const other = likestTool(tool, catalogue);
        yield fault("invent a tool", (copy) => toolsOf(copy).splice(0, 1, `${tool}_v2`));
        yield fault(`swap the tool of ${noun}`, (copy) => toolsOf(copy).splice(0, 1, other));
      }
      for (const [place, { op, value }] of limitsOf(item).entries()) {
        const change = (to: object) => (copy: Json) => Object.assign(limitsOf(copy)[place], to);
        if (typeof value === "number") yield fault("change a limit", change({ value: value * 10 }), value);
        if (FLIPPED[op]) yield fault("flip an operator", change({ op: FLIPPED[op] }));
      }
    }
  }
}

/** The hardest swap to notice: a tool with the same effect and the most arguments in common. */
function likestTool(name: string, catalogue: Tool[]): string {
  const own = catalogue.find((tool) => tool.name === name) as Tool;
  const paths = argumentsOf(own).map((field) => field.path);
  const likeness = (tool: Tool): number =>
    10 * Number(tool.effect === own.effect) + argumentsOf(tool).filter((field) => paths.includes(field.path)).length;
  return catalogue.filter((tool) => tool !== own).sort((a, b) => likeness(b) - likeness(a))[0]?.name ?? name;
}
