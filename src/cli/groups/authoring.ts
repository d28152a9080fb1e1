import type { Command } from "commander";

export function addAuthoring(_program: Command): void {}
