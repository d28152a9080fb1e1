import type { Command } from "commander";

export function addWhatif(_program: Command): void {}
