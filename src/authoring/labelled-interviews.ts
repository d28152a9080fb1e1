import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseToolList } from "../catalogue/catalogue.ts";
import { labelsSchema } from "../evaluate/labels.ts";
import type { Labelled } from "../evaluate/score.ts";
import { Problem } from "../problem.ts";
import { parseShaped } from "../spec/document.ts";
import { MAX_CATALOGUE_MEGABYTES } from "../spec/tool-list.ts";
import { explained, readText } from "../store/files.ts";
import type { Language } from "../wording/languages.ts";
import { readAnswersFile } from "./answers-file.ts";

const MAX_LABELS_MEGABYTES = 20;
const NEXT = "Give a folder that holds answers.yaml, tools.json and expect.json, or a folder of such folders.";

export interface LabelledInterview extends Labelled {
  /** Its folder's name. */
  id: string;
  name: string;
  language: Language;
}

export function readLabelledInterviews(folder: string): LabelledInterview[] {
  const inside = explained(`Could not read ${folder}`, NEXT, () => readdirSync(folder));
  const folders = [folder, ...inside.sort().map((name) => join(folder, name))].filter((path) =>
    existsSync(join(path, "answers.yaml")),
  );
  if (folders.length === 0) throw new Problem(`There is no labelled interview in ${folder}.`, NEXT);
  return folders.map(readInterview);
}

function readInterview(folder: string): LabelledInterview {
  const id = basename(resolve(folder));
  const { name = id, language = "en", answers } = readAnswersFile(join(folder, "answers.yaml"));
  const [tools, labels] = [join(folder, "tools.json"), join(folder, "expect.json")];
  return {
    id,
    name,
    language,
    answers,
    catalogue: parseToolList(readText(tools, MAX_CATALOGUE_MEGABYTES), tools),
    labels: parseShaped(readText(labels, MAX_LABELS_MEGABYTES), labels, labelsSchema),
  };
}
