import { existsSync } from "node:fs";
import { machineTimezone } from "../../authoring/timezone.ts";
import { newInterview } from "../../interview/interview.ts";
import { Problem } from "../../problem.ts";
import type { Costing } from "../../readback/cost.ts";
import type { Answers } from "../../spec/answers.ts";
import type { Tool } from "../../spec/tool.ts";
import { homePath } from "../../store/home.ts";
import { canPrompt } from "../output.ts";
import { type AuthoringFlags, chosenLanguage, modelFor } from "./authoring.ts";

export interface NewFlags extends AuthoringFlags {
  answers?: string;
  template?: string | true;
  from?: string;
  record?: string;
  replay?: string;
}

export async function newAgent(flags: NewFlags): Promise<void> {
  if (flags.replay !== undefined) return (await import("./replay.ts")).replay(flags.replay, flags);
  if (flags.answers !== undefined) return (await import("./new-from-file.ts")).newFromFile(flags.answers, flags);
  if (flags.template !== undefined) return (await import("./quick-start.ts")).newFromTemplate(flags.template, flags);
  if (flags.from !== undefined) return (await import("./quick-start.ts")).newFromDocument(flags.from, flags);
  if (!canPrompt(flags)) {
    throw new Problem("The interview needs a terminal.", "Give the answers in a file: sayback new --answers FILE");
  }
  await interviewAtTerminal(flags);
}

export async function interviewAtTerminal(flags: NewFlags, suggested?: Answers): Promise<void> {
  const [{ conduct }, model, catalogue] = await Promise.all([
    import("./conduct.ts"),
    modelFor(flags),
    catalogueFor(flags),
  ]);
  const interview = newInterview({
    language: chosenLanguage(flags),
    timezone: machineTimezone(),
    form: !model,
    suggested,
  });
  const recorder = flags.record === undefined ? undefined : (await import("./recorder.ts")).record(flags.record, model);
  const followsCatalogue = flags.tools === undefined && catalogue !== undefined;
  let costing: Costing | undefined;
  await conduct(
    { interview, catalogue, model: recorder?.model ?? model, costing: () => costing },
    async () => {
      costing = await (await import("../../spend/costing.ts")).costingFor(undefined, flags.volume);
      return new (await import("../../authoring/keeper.ts")).Keeper({ followsCatalogue });
    },
    flags,
    (context) => recorder?.save(context, context.choices),
  );
}

export async function catalogueFor({ tools }: AuthoringFlags): Promise<Tool[] | undefined> {
  // On first use there is nothing stored, and nothing that reads a catalogue need load before the first frame.
  if (tools === undefined && !existsSync(homePath())) return undefined;
  const { loadCatalogue, readToolList } = await import("../../catalogue/stored.ts");
  return tools === undefined ? loadCatalogue() : readToolList(tools);
}
