import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { IntlMessageFormat } from "intl-messageformat";
import { expect, test } from "vitest";
import { LANGUAGES } from "../src/wording/languages.ts";
import { ROOT } from "./support/cli.ts";

const [LITERAL, SELECT, PLURAL, POUND] = [0, 5, 6, 7];
const folder = (language) => join(ROOT, "questions", language);
const areas = readdirSync(folder("en")).filter((file) => file.endsWith(".json"));

/** What a message shows. One language may choose by a value, for agreement, where another has no need to. */
function placeholders(elements) {
  return elements.flatMap(({ type, value, options = {} }) => {
    const own = [LITERAL, SELECT, POUND].includes(type) ? [] : [value];
    const branches = [SELECT, PLURAL].includes(type) ? Object.values(options) : [];
    return [...own, ...branches.flatMap((branch) => placeholders(branch.value))];
  });
}

test.each(areas)("every message in %s is ICU, with the same placeholders in each language", (area) => {
  const [english, ...others] = LANGUAGES.map((language) => {
    const messages = Object.entries(JSON.parse(readFileSync(join(folder(language), area), "utf8")));
    const parsed = (message) => new IntlMessageFormat(message, language, undefined, { ignoreTag: true }).getAst();
    return Object.fromEntries(messages.map(([key, message]) => [key, new Set(placeholders(parsed(message)))]));
  });
  for (const other of others) expect(other).toEqual(english);
});
