import { accessSync, constants, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { writeSession } from "../../authoring/session.ts";
import type { Choice } from "../../interview/context.ts";
import { lastingChoices } from "../../interview/drive.ts";
import type { Situation } from "../../interview/stage.ts";
import type { Model } from "../../model/model.ts";
import { recordingModel } from "../../model/recording.ts";
import { explained } from "../../store/files.ts";

export interface Recorder {
  model?: Model;
  save(situation: Situation, choices?: Choice[]): void;
}

export function record(file: string, model?: Model): Recorder {
  // Found out now, and not after the whole interview.
  explained(`Could not write ${file}`, "Give --record a path in a folder that you can write in.", () => {
    mkdirSync(dirname(file), { recursive: true });
    accessSync(dirname(file), constants.W_OK);
  });
  const recording = model && recordingModel(model);
  return {
    model: recording?.model,
    save: ({ interview: { language, timezone, name, answers }, catalogue = [] }, choices) =>
      writeSession(file, {
        ...{ format: 1, model: model?.name, language, timezone, name: name || undefined, answers, catalogue },
        choices: choices && lastingChoices(choices),
        exchanges: recording?.exchanges() ?? [],
      }),
  };
}
