export const TARGET_NAMES = ["claude-code", "skill", "fuseone", "nexor", "conduit", "dialnexa", "purpose"] as const;

export type TargetName = (typeof TARGET_NAMES)[number];
