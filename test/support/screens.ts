// A program that shows one kind of prompt and prints what it heard, for trying the screens apart from any interview.
import { askText, pick, pickMany, showPage } from "../../src/dialog/dialog.ts";
import { DialogSource } from "../../src/dialog/dialog-source.ts";
import { runDialog } from "../../src/ui/run-dialog.ts";
import { showViews } from "../../src/ui/show.tsx";

const [scene, language = "en"] = process.argv.slice(2);

const fruit = [
  { value: "apple", label: "Apple", detail: "Keeps all winter." },
  { value: "acai", label: "Açaí", detail: "A purple berry from Pará." },
  { value: "pear", label: "Pear \x1b[31mred\x1b]0;owned\x07" },
];
const shelves = Array.from({ length: 2000 }, (_, index) => ({
  value: `shelf-${index}`,
  label: `Shelf ${index}${index % 5 === 4 ? ", which has a name so long that it cannot be shown on one row of an ordinary window" : ""}`,
  detail: `Holds the boxes numbered from ${index * 10}. ${"Ask at the desk before moving any of them. ".repeat(4)}`,
}));
const passages = Array.from({ length: 12 }, (_, part) => ({
  heading: `Part ${part + 1}`,
  sentences: Array.from({ length: 4 }, (_, index) => ({
    text: `In part ${part + 1}, I count the boxes on shelf ${index + 1} and write the number down before I move on.`,
    said: index === 1 ? [] : [`count shelf ${index + 1} of part ${part + 1}`],
  })),
}));
const actions = [
  { value: "approve", label: "Approve", detail: "The agent is held to these words." },
  { value: "change", label: "Change an answer" },
];
const prose = {
  title: "What do you count?",
  help: "Say it as you would to someone on their first day.",
  example: "the boxes on every shelf",
  lines: "prose",
  check: (text) => (text ? undefined : "Write a few words first."),
};

const SCENES = {
  text: () => askText(prose),
  list: () => askText({ title: "Which steps?", lines: "list" }),
  pick: () => pick({ title: "Which fruit?", options: fruit }),
  shelves: () => pick({ title: "Which shelf?", options: shelves }),
  many: () => pickMany({ title: "Which fruits?", options: fruit }),
  manyShelves: () => pickMany({ title: "Which shelves?", options: shelves }),
  *secret() {
    return [yield* askText({ title: "Your key?", secret: true }), yield* SCENES.pick()].map((reply) => reply.length);
  },
  readBack: () => showPage({ title: "Here is the job", passages, actions }),
  note: () => showPage({ title: "A short note", passages: passages.slice(0, 1), actions, initial: "change" }),
  *page() {
    yield* SCENES.pick();
    return yield* SCENES.readBack();
  },
  *three() {
    return [yield* SCENES.text(), yield* askText({ title: "Who checks?" }), yield* SCENES.pick()];
  },
};

/** A source that takes its time over each reply: silently, or behind a spinner until it is sent SIGUSR2. */
function slowSource(showsWait) {
  const dialog = new DialogSource(SCENES.three, language);
  const dressed = (view) =>
    view && {
      ...view,
      progress: { at: view.history.length + 1, of: 7 },
      notice: view.canGoBack ? undefined : "Your answers stay on this computer.",
      understood: view.history.map(({ text }) => `I heard ${text}`),
    };
  let view = dressed(dialog.view());
  let onChange = () => {};
  const show = (next) => {
    view = next;
    onChange();
  };
  const moveOn = () => show(dressed(dialog.view()));
  process.on("SIGUSR2", moveOn);
  const typing = [];
  return {
    heard: () => ({ typing: typing.at(-1), result: dialog.state.result }),
    view: () => view,
    subscribe(listener) {
      onChange = listener;
      return () => {};
    },
    send(event) {
      if (event.type === "typing") return typing.push(event.text);
      if (scene === "deaf") return;
      dialog.send(event);
      if (!showsWait) return setTimeout(moveOn, 100);
      show({ ...view, key: "wait", prompt: { kind: "wait", title: "Reading your answer", passages } });
    },
  };
}

if (SCENES[scene]) {
  const result = await runDialog(SCENES[scene], language).catch((problem) => {
    process.exitCode = problem.exitCode;
    return problem.message;
  });
  console.log(`Heard ${JSON.stringify(result)}`);
} else {
  const source = slowSource(scene === "wait");
  const ending = await showViews(source);
  console.log(`Heard ${JSON.stringify({ ending, ...source.heard() })}`);
}
