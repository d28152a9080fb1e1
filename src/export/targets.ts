import type { Target } from "./target.ts";
import type { TargetName } from "./target-names.ts";
import { claudeCode } from "./targets/claude-code.ts";
import { conduit } from "./targets/conduit.ts";
import { dialnexa } from "./targets/dialnexa.ts";
import { fuseone } from "./targets/fuseone.ts";
import { nexor } from "./targets/nexor.ts";
import { purpose } from "./targets/purpose.ts";
import { skill } from "./targets/skill.ts";

export const TARGETS: Record<TargetName, Target> = {
  "claude-code": claudeCode,
  skill,
  fuseone,
  nexor,
  conduit,
  dialnexa,
  purpose,
};
