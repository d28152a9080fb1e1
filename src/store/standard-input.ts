import { isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Problem } from "../problem.ts";

/** All that is piped in: UTF-8, or whatever a byte order mark says. */
export async function readStandardInput(maxMegabytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > maxMegabytes * 2 ** 20) {
      throw new Problem(`The piped input is over the limit of ${maxMegabytes} MB.`, "Send only the part that matters.");
    }
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const text = legacyHookDecode(bytes);
  if ((getBOMEncoding(bytes) !== null || isUtf8(bytes)) && !text.includes("\0")) return text;
  throw new Problem("The piped input is not UTF-8 text.", "Convert it to UTF-8 and try again.");
}
