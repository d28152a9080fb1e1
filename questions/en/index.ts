export { default as agents } from "./agents.json";
export { default as form } from "./form.json";
export { default as gate } from "./gate.json";
export { default as interview } from "./interview.json";
export { default as model } from "./model.json";
export { default as readback } from "./readback.json";
export { default as screen } from "./screen.json";
export { default as story } from "./story.json";
