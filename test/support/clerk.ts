import { expect } from "vitest";
import { askPart } from "../../src/form/part.ts";
import { distinctToolWords, fieldInWords } from "../../src/readback/tool-words.ts";
import { assembleSpec } from "../../src/spec/assemble.ts";
import { parseSpec } from "../../src/spec/file.ts";
import { emptyJob } from "../../src/spec/spec.ts";
import { speaker } from "../../src/wording/wording.ts";

/** Takes whatever is filled in or highlighted already. */
export const ENTER = Symbol("enter");

/** A choice for a picker that is left out when it has one possible answer. */
export const ifAsked = (label) => ({ ifAsked: label });

/** Enter, on a prompt that is not always shown. */
export const enterIfAsked = (title) => ({ ifAsked: ENTER, title });

/**
 * Plays a dialog as a person would: each move is text to type, the label of an option, or labels to tick.
 * Every move must be used, and pass the prompt's own check.
 */
export function fill(dialog, moves, seen = []) {
  const left = [...moves];
  let state = dialog.next();
  while (!state.done) {
    const prompt = state.value;
    seen.push(prompt);
    while (left[0]?.ifAsked && !isAsked(prompt, left[0])) left.shift();
    if (left.length === 0) throw new Error(`No move left for "${prompt.title}"`);
    const move = left.shift();
    const reply = replyTo(prompt, move.ifAsked ?? move);
    expect(prompt.check?.(reply), prompt.title).toBeUndefined();
    state = dialog.next(reply);
  }
  expect(left.filter((move) => !move.ifAsked)).toEqual([]);
  return state.value;
}

/** Someone answering the seven questions by form, in any order and as often as they like. */
export function clerk(catalogue, language = "en", start = {}) {
  const context = { language, timezone: "Europe/Lisbon", catalogue, job: emptyJob(), answers: {}, ...start };
  const labels = distinctToolWords(catalogue);
  const seen = [];
  return {
    context,
    seen,
    say: speaker(language, "form"),
    tool: (name) => labels.get(name),
    field: (path) => ifAsked(fieldInWords(path)),
    answer(question, ...moves) {
      const dialog = askPart(question, { title: question }, { ...context }, context.answers[question]);
      const { answer, job } = fill(dialog, moves, seen);
      Object.assign(context, { job, answers: { ...context.answers, [question]: answer } });
      return job;
    },
    /** Checked as a file would be, quotes included. */
    spec() {
      const blank = { trigger: "", reads: "", steps: "", exceptions: "", approvals: "", closing: "", never: "" };
      const head = { name: "Job", language, answers: { ...blank, ...context.answers } };
      return parseSpec(JSON.stringify(assembleSpec(head, context.job, catalogue)), "form.yaml");
    },
  };
}

function isAsked(prompt, { ifAsked, title }) {
  return title ? prompt.title === title : optionLabelled(prompt, ifAsked);
}

function optionLabelled({ options = [] }, label) {
  const fits = (text) => (label instanceof RegExp ? label.test(text) : text.toLowerCase() === label.toLowerCase());
  return options.find((option) => fits(option.label));
}

function replyTo(prompt, move) {
  if (move === ENTER) return prompt.initial ?? { text: "", pickMany: [], pick: prompt.options?.[0].value }[prompt.kind];
  if (prompt.kind === "text") return move;
  const values = [move].flat().map((label) => {
    const option = optionLabelled(prompt, label);
    if (option) return option.value;
    throw new Error(
      `"${prompt.title}" does not offer ${label}, only: ${prompt.options.map((it) => it.label).join(" | ")}`,
    );
  });
  return prompt.kind === "pickMany" ? values : values[0];
}
