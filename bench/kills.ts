// The suite's kill -9 test, at length: npm run bench:kills [-- COUNT]
import { startVitest } from "vitest/node";

const kills = Number(process.argv[2] ?? 200);
await startVitest("test", ["test/live-kills.test.ts"], { watch: false, provide: { kills } });
