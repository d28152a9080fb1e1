import { posix } from "node:path";

export type TextOp = "=" | "contains" | "startsWith" | "endsWith";

/** Text that every system reads alike, letter case aside. */
const UNREMARKABLE = /^[\w #:+.-]*$/;
/** Plain ASCII with no slash, backslash or percent sign, which has no other spelling. */
const PATHLESS = /^[ -$&-.0-[\]-~]*$/;
const NOT_ASCII = /[^ -~]/;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\0]/gu;
const ENCODED_PATH_MARK = /%(?:2e|2f|5c)/g;
const UNTIDY_PATH = /\/\/|(?:^|\/)\.\.?(?:\/|$)/;
const URL_ORIGIN = /^[a-z][a-z\d+.-]+:\/\/[^/]*/;
const AROUND_ADDRESS = /[\s,;:<>"()?]+/;
const PART_OF_ADDRESS = /^[^\s@]*@\S*$|^\.?[\w-]+(?:\.[\w-]+)+$/;
const PHONE_NUMBER = /^\+\d+$/;

/**
 * Whether `subject` meets the test, or undefined if that depends on who reads it. The gate cannot know whether a
 * tool takes a backslash for a slash, or a comma for a second recipient, so it reads the text both as written and as
 * the most lenient tool would, and answers only when the two agree.
 */
export function textMeets(subject: string, op: TextOp, values: string[], test: TextTest): boolean | undefined {
  const written = asWritten(subject);
  const strictly = test.negated !== values.some((value) => meetsAsWritten(written, op, asWritten(value)));
  if (UNREMARKABLE.test(subject) && values.every((value) => UNREMARKABLE.test(value))) return strictly;

  const targets = values.map(leniently);
  const meets = test.fromResult ? meetsWholeParts : meetsLiterally;
  const loosely = recipientsIn(leniently(subject), op, targets).some(
    (part) => test.negated !== targets.some((target) => meets(part, op, target)),
  );
  return strictly === loosely ? strictly : undefined;
}

interface TextTest {
  negated: boolean;
  /** The author chose a constant's last letter. Nobody chose that a looked-up folder has no final slash. */
  fromResult: boolean;
}

/** One spelling for all the ways of writing a name. */
export function leniently(text: string): string {
  if (PATHLESS.test(text)) return text.trim().toLowerCase();
  const plain = NOT_ASCII.test(text) ? text.normalize("NFKC").replace(INVISIBLE, "").toUpperCase() : text;
  const slashed = asWritten(plain).replace(ENCODED_PATH_MARK, decodeURIComponent).replaceAll("\\", "/");
  return normalisePath(slashed.replace(/\/\.\.?$/, "$&/"));
}

function asWritten(text: string): string {
  const lower = text.trim().toLowerCase();
  // Greek's lower case depends on where a word ends, which a prefix does not know.
  return NOT_ASCII.test(lower) ? lower.normalize("NFC").replaceAll("ς", "σ") : lower;
}

/** `..` never climbs out of a web address's host. */
function normalisePath(text: string): string {
  if (!UNTIDY_PATH.test(text)) return text;
  const [origin = ""] = URL_ORIGIN.exec(text) ?? [];
  return origin === text ? text : origin + posix.normalize(text.slice(origin.length));
}

function meetsAsWritten(subject: string, op: TextOp, value: string): boolean {
  // Tidying would take a word out of prose, or the very `../` that a rule looks for.
  const isPath = value.includes("/") && !(op === "contains" && UNTIDY_PATH.test(value));
  return isPath ? meetsLiterally(normalisePath(subject), op, normalisePath(value)) : meetsLiterally(subject, op, value);
}

function meetsLiterally(subject: string, op: TextOp, value: string): boolean {
  if (op === "=") return subject === value;
  return op === "contains" ? subject.includes(value) : subject[op](value);
}

/** "/a/bc" is not inside "/a/b", nor is "x@notinn.example" at "inn.example". */
function meetsWholeParts(subject: string, op: TextOp, value: string): boolean {
  if (op === "startsWith" && subject.includes("/") && !value.endsWith("/"))
    return `${subject}/`.startsWith(`${value}/`);
  if (op === "endsWith" && subject.includes("@") && !/^[@.]/.test(value)) {
    return subject === value || subject.endsWith(`@${value}`) || subject.endsWith(`.${value}`);
  }
  return meetsLiterally(subject, op, value);
}

function recipientsIn(subject: string, op: TextOp, values: string[]): string[] {
  if (op === "contains") return [subject];
  if (values.some((value) => PHONE_NUMBER.test(value))) return subject.split(/[,;\n]/).map((part) => part.trim());
  return values.some((value) => PART_OF_ADDRESS.test(value)) ? addressesIn(subject) : [subject];
}

function addressesIn(text: string): string[] {
  if (!text.includes("@")) return [text];
  return text.split(AROUND_ADDRESS).flatMap((word) => {
    const [name, ...hosts] = word.split("@");
    return hosts.map((host, index) => `${index === 0 ? name : ""}@${host.replace(/\.$/, "")}`);
  });
}
