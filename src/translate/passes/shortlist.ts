import * as z from "zod";
import system from "../../../prompts/shortlist.md?raw";
import type { Answers } from "../../spec/answers.ts";
import type { Tool } from "../../spec/tool.ts";
import { type Pass, sections } from "../pass.ts";
import { toolGist } from "../tool-text.ts";
import { markedAnswers } from "../transcript.ts";

/** A catalogue up to this size is shown whole to every pass. */
export const SMALL_CATALOGUE = 40;
/** As many one-line tools as fit beside the answers in a context of 8,192 tokens. */
const PAGE = 200;

const shape = z.object({ tools: z.array(z.string()) });

/** One pass for each page of a large catalogue. Word matching would miss tools described in another language. */
export function shortlistPasses(answers: Answers, catalogue: Tool[]): Pass<z.infer<typeof shape>, Tool[]>[] {
  return Array.from({ length: Math.ceil(catalogue.length / PAGE) }, (_, index) => {
    const page = catalogue.slice(index * PAGE, (index + 1) * PAGE);
    return {
      name: "shortlist",
      system,
      prompt: [...sections({ Tools: page.map(toolGist) }), markedAnswers(answers, [])].join("\n\n"),
      // An enum would repeat the whole page. A name that is not on it picks nothing.
      shape,
      maxTokens: 1000,
      read: ({ tools }) => page.filter((tool) => tools.includes(tool.name)),
    };
  });
}
