interface Folder {
  /** No I/O, no React and no SDK. Any folder below it in the table may import it. */
  pure?: true;
  /** The other folders that it may import. Each is above it in the table, so there is no cycle. */
  uses?: string[];
  /** Single files of other folders. Neither they nor what they load may do I/O. */
  files?: string[];
  /** Folders below it whose types it may name. It loads none of their code. */
  types?: string[];
}

/** What a model is, and how it fails. Whoever calls one is handed it, and never chooses a provider. */
const MODEL_INTERFACE = ["model/model.ts", "model/turn.ts", "model/failure-words.ts"];

/** Everything at the top of src/, from the ground up. */
export const LAYOUT: Record<string, Folder> = {
  "raw-imports.d.ts": { pure: true },
  "problem.ts": { pure: true },
  data: { pure: true },
  text: { pure: true },
  wording: { pure: true },
  dialog: { pure: true },
  spec: { pure: true },
  readback: { pure: true },
  // It gives its reasons in the read-back's sentences.
  gate: { pure: true },
  form: { pure: true },
  export: { pure: true },
  autonomy: { pure: true },
  "index.ts": { pure: true },
  translate: { pure: true, files: MODEL_INTERFACE },
  interview: { pure: true, files: MODEL_INTERFACE },
  evaluate: { pure: true },
  runner: { pure: true, files: MODEL_INTERFACE },
  ui: {},
  // It keeps what these folders define, and gives it back with its type.
  store: { types: ["model", "catalogue", "rehearsal", "correcting"] },
  // Choosing a model reads the settings.
  model: { uses: ["store"] },
  spend: { uses: ["store", "model"] },
  catalogue: { uses: ["store"], files: ["model/connection.ts"] },
  starts: { uses: ["store"], files: MODEL_INTERFACE },
  setup: { uses: ["store", "model", "spend"] },
  authoring: { uses: ["store", "model", "catalogue"] },
  doctor: { uses: ["store", "model", "spend", "catalogue", "setup", "authoring"] },
  rehearsal: { uses: ["store", "model", "spend"] },
  correcting: { uses: ["store", "model", "spend", "rehearsal"] },
  live: { uses: ["store", "model", "catalogue", "rehearsal", "correcting"] },
  serve: { uses: ["store", "model", "catalogue", "live"] },
  demo: { uses: ["ui", "store", "model", "catalogue", "authoring", "rehearsal", "correcting"] },
  cli: {
    uses: [
      ...["ui", "store", "model", "spend", "catalogue", "starts", "setup", "doctor"],
      ...["authoring", "rehearsal", "correcting", "live", "serve", "demo"],
    ],
  },
};

/** All that a pure folder may take from outside the project. Each only computes. */
export const PURE_PACKAGES = [
  "@cfworker/json-schema",
  "@formatjs/icu-messageformat-parser",
  "big.js",
  "croner",
  "cronstrue",
  "fastest-levenshtein",
  "intl-messageformat",
  "js-yaml",
  "jsonc-parser",
  "minisearch",
  "node:crypto",
  "node:path",
  "safe-stable-stringify",
  "wrap-ansi",
  "xstate",
  "yaml",
  "zod",
];
