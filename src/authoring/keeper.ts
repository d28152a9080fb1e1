import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { parseDocument } from "yaml";
import { specOf } from "../interview/draft.ts";
import type { Interview } from "../interview/interview.ts";
import type { Situation } from "../interview/stage.ts";
import { specDigest } from "../spec/file.ts";
import { type Spec, specSchema } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { agentPath, claimAgentId, MAX_SPEC_MEGABYTES, saveDraft } from "../store/agents.ts";
import { readText, writeText } from "../store/files.ts";
import { homePath } from "../store/home.ts";
import { Lock } from "../store/lock.ts";
import { digest } from "../text/digest.ts";
import { type StoredInterview, writeInterview, writeInterviewTools } from "./interviews.ts";

export interface Keeping extends Omit<StoredInterview, "interview" | "unfinished"> {
  agent?: string;
  lock?: Lock;
}

/** Puts an interview on disk whenever it changes: apart until it has a name, and then with its agent and draft. */
export class Keeper {
  private saved: { interview?: Interview; catalogue?: Tool[]; unfinished?: boolean } = {};

  constructor(private readonly keeping: Keeping) {}

  get agent(): string | undefined {
    return this.keeping.agent;
  }

  get hasSaved(): boolean {
    return this.saved.interview !== undefined;
  }

  save(situation: Situation, unfinished: boolean): void {
    const { interview, catalogue } = situation;
    const { keeping, saved } = this;
    if (interview === saved.interview && catalogue === saved.catalogue && unfinished === saved.unfinished) return;
    if (!keeping.lock && isBlank(interview)) return;
    keeping.lock?.check();

    const unnamed = interview.name !== undefined && !keeping.agent ? keeping.lock : undefined;
    const isMoving = interview.name !== undefined && !keeping.agent;
    if (isMoving) keeping.agent = claimAgentId(specOf(situation).name);
    if (isMoving || !keeping.lock) {
      const folder = keeping.agent ? agentPath(keeping.agent) : homePath("interviews", randomUUID());
      keeping.lock = new Lock(folder, interview.language).takeNew();
    }
    const { folder } = keeping.lock;
    if (catalogue && (isMoving || catalogue !== saved.catalogue)) writeInterviewTools(folder, catalogue);
    const sameJob = interview.draft === saved.interview?.draft && interview.answers === saved.interview.answers;
    // The draft goes first: dying in between then looks like an edit by hand, which loses nothing.
    if (keeping.agent && (isMoving || !sameJob)) this.saveSpec(keeping.agent, specOf(situation), isMoving);
    const { draftDigest, file, writesFile, followsCatalogue } = keeping;
    writeInterview(folder, { unfinished, draftDigest, file, writesFile, followsCatalogue, interview });
    if (unnamed) discard(unnamed);
    this.saved = { interview, catalogue, unfinished };
  }

  release(): void {
    this.keeping.lock?.release();
  }

  private saveSpec(agent: string, spec: Spec, isNew: boolean): void {
    const { keeping } = this;
    const changed = specDigest(spec) !== keeping.draftDigest;
    if (changed && keeping.writesFile && keeping.file) updateFile(keeping.file, spec);
    if (changed || isNew || keeping.writesFile) saveDraft(agent, spec);
    keeping.draftDigest = specDigest(spec);
  }
}

export function discard(lock: Lock): void {
  lock.release();
  rmSync(lock.folder, { recursive: true, force: true });
}

function isBlank({ name, answers, replies, unsent }: Interview): boolean {
  const typed = Object.values(unsent).some((reply) => reply.length > 0);
  return name === undefined && Object.keys(answers).length === 0 && replies.length === 0 && !typed;
}

/** Rewrites only the parts that differ, so that the comments and layout of the rest survive. */
function updateFile(file: string, spec: Spec): void {
  const document = parseDocument(readText(file, MAX_SPEC_MEGABYTES));
  const before = specSchema.parse(document.toJS());
  const after: Spec = JSON.parse(JSON.stringify(spec));
  for (const key of specSchema.keyof().options) {
    if (after[key] === undefined) document.delete(key);
    else if (digest(after[key]) !== digest(before[key])) document.set(key, after[key]);
  }
  const isJson = file.toLowerCase().endsWith(".json");
  writeText(file, isJson ? `${JSON.stringify(document, null, 2)}\n` : document.toString({ lineWidth: 120 }));
}
