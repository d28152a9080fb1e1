import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { attempt, Problem } from "../problem.ts";
import { parseSpec, specDigest, specToYaml } from "../spec/file.ts";
import type { Spec } from "../spec/spec.ts";
import { numberedName, slug } from "../text/fold.ts";
import { didYouMean } from "../text/nearest.ts";
import { explained, readText, writeText } from "./files.ts";
import { homePath } from "./home.ts";

export const MAX_SPEC_MEGABYTES = 4;
const MAX_ID_WORDS = 8;
const READ_ONLY = 0o444;

export interface Agent {
  /** The name of its folder, and what commands call it. */
  id: string;
  /** The file that `spec` came from: the stored draft, or the path that the user gave. */
  file: string;
  spec: Spec;
}

export function agentId(name: string): string {
  return slug(name, MAX_ID_WORDS) || "agent";
}

export function agentPath(id: string, ...parts: string[]): string {
  return homePath("agents", id, ...parts);
}

export function draftPath(id: string): string {
  return agentPath(id, "draft.yaml");
}

export function agentIds(): string[] {
  return agentFolders().filter((id) => existsSync(draftPath(id)));
}

function agentFolders(): string[] {
  const folder = homePath("agents");
  if (!existsSync(folder)) return [];
  return explained(`Could not read ${folder}`, "Mend the folder's permissions, then try again.", () =>
    readdirSync(folder),
  );
}

/** `reference` is an agent's name or id, or the path of a specification file. */
export function loadAgent(reference: string): Agent {
  if (isFile(reference)) {
    const spec = readSpec(reference);
    const folder = basename(dirname(resolve(reference)));
    return { id: resolve(reference) === draftPath(folder) ? folder : agentId(spec.name), file: reference, spec };
  }
  const id = storedAgentId(reference);
  return { id, file: draftPath(id), spec: readSpec(draftPath(id)) };
}

/** For a command that uses an approved version, which a damaged draft must not stop. `spec` may then be that version. */
export function loadApprovedAgent(reference: string): Agent {
  const agent = attempt(() => loadAgent(reference));
  if (!(agent instanceof Problem)) return agent;
  const id = agentIdOf(reference);
  const spec = loadApproved(id);
  if (!spec) throw agent;
  return { id, file: draftPath(id), spec };
}

/** For a command that needs only the id, and so works while the draft is damaged. */
export function agentIdOf(reference: string): string {
  return isFile(reference) ? loadAgent(reference).id : storedAgentId(reference);
}

function storedAgentId(reference: string): string {
  const id = slug(reference, Number.POSITIVE_INFINITY);
  const exact = agentFolders().filter((each) => each === reference);
  const found = [...exact, id, agentId(reference)].find((candidate) => id !== "" && existsSync(draftPath(candidate)));
  if (found) return found;
  throw new Problem(
    `There is no agent or file called "${reference}".${didYouMean(id, agentIds())}`,
    "Run `sayback list` to see your agents.",
  );
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** Makes the folder for a new agent, under an id that no other has. */
export function claimAgentId(name: string): string {
  return explained(`Could not write in ${homePath("agents")}`, "Mend the folder's permissions, then try again.", () =>
    numberedName(agentId(name), (id) => mkdirSync(agentPath(id), { recursive: true }) !== undefined),
  );
}

export function saveDraft(id: string, spec: Spec): void {
  writeText(draftPath(id), specToYaml(spec));
}

/** Stores the specification under its digest, never to change, and makes it the approved version. */
export function saveApproved(id: string, spec: Spec): string {
  const digest = specDigest(spec);
  writeText(versionPath(id, digest), specToYaml(spec), READ_ONLY);
  writeText(agentPath(id, "approved"), `${digest}\n`);
  return digest;
}

export function approvedDigest(id: string): string | undefined {
  const path = agentPath(id, "approved");
  return existsSync(path) ? readText(path, 1).trim() : undefined;
}

export function loadApproved(id: string): Spec | undefined {
  const digest = approvedDigest(id);
  return digest ? loadVersion(id, digest) : undefined;
}

/** The files that say what is approved, whether or not they exist. */
export function approvedFiles(id: string): string[] {
  return [agentPath(id, "approved"), versionPath(id, approvedDigest(id) ?? "")];
}

export function loadVersion(id: string, digest: string): Spec {
  const path = versionPath(id, digest);
  const spec = attempt(() => readSpec(path));
  if (!(spec instanceof Problem) && specDigest(spec) === digest) return spec;
  throw new Problem(
    `${path} ${existsSync(path) ? "has been changed since it was approved" : "is missing, and is named as approved"}.`,
    `Restore the file, or run \`sayback approve ${id}\` to approve the draft afresh.`,
  );
}

export function versionPath(id: string, digest: string): string {
  return agentPath(id, "versions", `${digest}.yaml`);
}

function readSpec(path: string): Spec {
  return parseSpec(readText(path, MAX_SPEC_MEGABYTES), path);
}
