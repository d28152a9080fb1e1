import { expect, test } from "vitest";
import { describeChanges } from "../src/readback/diff.ts";
import { LIBRARY_TOOLS, libraryJob, waiving } from "./support/reading.ts";

const changes = (before, after) => describeChanges(libraryJob(before), libraryJob(after)).map(({ text }) => text);
const [find, waive, tell] = libraryJob().steps;
const limit = (op, text = "a big one") => ({ text, guard: waiving({ arg: "amount", op, value: 50 }) });

test("nothing is said of equal versions, and little of reworded ones", () => {
  expect(changes({}, {})).toEqual([]);
  expect(changes({ never: [limit(">")] }, { never: [limit(">", "a large one")] })).toEqual([
    "Only wording or layout has changed; what I do is the same.",
  ]);
});

test("steps are matched by id, so a new one does not disturb those after it", () => {
  expect(changes({}, { steps: [find, { id: "think", text: "think it over" }, waive, tell] })).toEqual([
    "Step 2, new: I think it over, with no tool.",
  ]);
  expect(changes({}, { steps: [find, waive] })).toEqual([
    "The old step 3, no longer true: I tell the reader, using “Send a notice”.",
  ]);
  expect(changes({}, { steps: [find, tell, waive] })).toEqual([
    "I take the steps in a new order: “find the loan”, “tell the reader” and “waive the fine”.",
  ]);
});

test("a flipped operator is shown beside the old one", () => {
  expect(changes({ never: [limit(">")] }, { never: [limit("<")] })).toEqual([
    "Until now I could not waive the fine (step 2) when the amount is more than 50. Now I cannot when the amount is less than 50.",
  ]);
});

test("a rule that loses its guard is no longer called enforced", () => {
  expect(changes({ never: [limit(">", "waive much")] }, { never: [{ text: "waive much" }] }).join()).toContain(
    "Now: I must never waive much. That is only an instruction",
  );
});

test("a tool swapped for its look-alike shows", () => {
  const tools = LIBRARY_TOOLS.with(2, { ...LIBRARY_TOOLS[2], name: "public.send" });
  expect(changes({}, { tools, steps: [find, waive, { ...tell, reaches: ["public.send"] }] })[0]).toBe(
    "Step 3, before: I tell the reader, using “Send a notice (notices send)”. Now: I tell the reader, using “Send a notice (public send)”.",
  );
});
