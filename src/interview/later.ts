// All that the first question can be shown without.
export { checklist } from "./checklist.ts";
export { withFormPart } from "./decisions.ts";
export { DIALOGS, settledPassages } from "./dialogs.ts";
export { translationInput } from "./draft.ts";
export { followUps } from "./follow-ups.ts";
export { settle } from "./settle.ts";
export { failureAhead, isDownEarly } from "./trouble.ts";
