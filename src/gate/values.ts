import { isRecord } from "../data/json.ts";

const INDEX = /^\d+$/;

/** What stands at a path, lists opened out. `undefined` stands wherever the path leads to nothing. */
export function valuesAt(value: unknown, path: readonly string[], depth = 0): unknown[] {
  const key = path[depth];
  if (Array.isArray(value)) {
    if (key !== undefined && INDEX.test(key)) return valuesAt(value[Number(key)], path, depth + 1);
    return value.flatMap((element) => valuesAt(element, path, depth));
  }
  if (key === undefined) return [value];
  if (isRecord(value)) return Object.hasOwn(value, key) ? valuesAt(value[key], path, depth + 1) : [undefined];
  // Text where an object belongs may well hold the field, so it is of the wrong type rather than absent.
  return [value === undefined || value === null ? undefined : Number.NaN];
}

/** Every plain value inside a value, however deep. */
export function leavesOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [value];
}

export function isNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

/** A yes or no, or a number small enough to have kept its digits through JSON: two larger ids can look equal. */
export function isExact(value: unknown): boolean {
  return typeof value === "boolean" || (isNumber(value) && Math.abs(value) <= Number.MAX_SAFE_INTEGER);
}
