import { checkAgents } from "./agents.ts";
import type { Check } from "./finding.ts";
import { checkModels } from "./models.ts";
import { checkStorage } from "./storage.ts";
import { checkToolServers } from "./tool-servers.ts";

/** Run together by `sayback doctor`, and shown in this order. */
export const CHECKS: Check[] = [checkModels, checkToolServers, checkAgents, checkStorage];
