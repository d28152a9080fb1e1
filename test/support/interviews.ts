import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { parseToolList } from "../../src/catalogue/catalogue.ts";
import { parseSpec } from "../../src/spec/file.ts";
import { ROOT } from "./cli.ts";

export const INTERVIEWS = join(ROOT, "interviews");
export const interviewNames = readdirSync(INTERVIEWS).filter((name) => !name.endsWith(".md"));
export const hardInterviewNames = interviewNames.filter((name) => name.startsWith("hard-"));

export function interview(folder) {
  const path = (file) => join(INTERVIEWS, folder, file);
  const read = (file) => readFileSync(path(file), "utf8");
  const { name, language, ...answers } = parse(read("answers.yaml"));
  const tools = parseToolList(read("tools.json"), "tools.json");
  return {
    path,
    name,
    language,
    answers,
    tools,
    labels: JSON.parse(read("expect.json")),
    /** A hard interview's reference specification, made whole with its tools and answers. */
    reference: () => parseSpec(JSON.stringify({ ...parse(read("reference.yaml")), tools, answers }), "reference.yaml"),
  };
}
