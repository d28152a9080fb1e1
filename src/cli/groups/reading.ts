import type { Command } from "commander";

export function addReading(_program: Command): void {}
