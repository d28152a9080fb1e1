// The rules of docs/specification.md, written out as plainly as possible and sharing no code with the gate.
// A part is YES, NO, UNSURE or LOOK (it needs a lookup). It knows only the tools and values of arbitraries.ts.
const [YES, NO, UNSURE, LOOK] = ["yes", "no", "unsure", "look"];
const firstOf = (order) => (parts) => order.find((it) => parts.includes(it)) ?? order.at(-1);
const and = firstOf([NO, LOOK, UNSURE, YES]);
const or = firstOf([YES, LOOK, UNSURE, NO]);
const list = (value) => (value === undefined ? [] : [value].flat());
const tenths = (number) => Math.round(number * 10);

function tidy(value) {
  if (typeof value !== "string") return value;
  const text = value.trim().toLowerCase();
  if (!text.startsWith("/")) return text;
  const kept = [];
  for (const part of text.split("/")) {
    if (part === "..") kept.pop();
    else if (part !== "" && part !== ".") kept.push(part);
  }
  return `/${kept.join("/")}${text.endsWith("/") ? "/" : ""}`;
}

const TESTS = {
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  in: (a, b) => a === b,
  contains: (a, b) => a.includes(b),
  startsWith: (a, b) => a.startsWith(b),
  endsWith: (a, b) => a.endsWith(b),
};

export function oracle(spec, thisCall, history, { stage, talliesKnown }) {
  const toolOf = (call) => spec.tools.find((tool) => tool.name === call.tool);
  const argOf = (call, name) => call.args[name] ?? toolOf(call).inputSchema.properties[name]?.default;
  const acted = (call) => ["succeeded", "inFlight", "unknown"].includes(call.outcome);
  const lacks = (call, same) => list(same).some((name) => argOf(call, name) === undefined);

  const about = (other, call, same) =>
    and(
      list(same).map((name) => {
        const own = name in toolOf(other).inputSchema.properties;
        const values = own ? [argOf(other, name)] : Object.values(other.args);
        if (values.includes(undefined)) return UNSURE;
        return values.map(tidy).includes(tidy(argOf(call, name))) ? YES : NO;
      }),
    );

  function lookUp({ result, same, field }, call, earlier) {
    const found = earlier.filter(
      (it) => it.outcome === "succeeded" && result.includes(it.tool) && about(it, call, same) === YES,
    );
    const last = found.at(-1);
    if (!last) return { doubt: LOOK };
    for (const [index, it] of earlier.entries()) {
      const later = index > earlier.indexOf(last) || it.outcome === "inFlight";
      if (same && later && acted(it) && toolOf(it).effect !== "read" && about(it, call, same) === YES) {
        return { doubt: LOOK };
      }
    }
    const differ = (a, b) => JSON.stringify(a.args) !== JSON.stringify(b.args) && a.result[field] !== b.result[field];
    if (!same && found.some((a) => found.some((b) => differ(a, b)))) return { doubt: UNSURE };
    return { value: last.result[field] };
  }

  function condition(it, call, earlier) {
    const left = it.arg ? { value: argOf(call, it.arg) } : lookUp(it, call, earlier);
    const right = it.value.result ? lookUp(it.value, call, earlier) : { value: it.value };
    if (it.ifGiven && left.value === undefined) return NO;
    if (left.doubt || right.doubt) return or([left.doubt, right.doubt]);
    if (left.value === undefined || right.value === undefined) return UNSURE;
    return or(
      list(left.value).map((element) => {
        const values = list(right.value);
        if (typeof element !== typeof values[0]) return UNSURE;
        if (/[<>]/.test(it.op) && typeof element !== "number") return UNSURE;
        return values.some((value) => TESTS[it.op](tidy(element), tidy(value))) !== Boolean(it.not) ? YES : NO;
      }),
    );
  }

  const where = (guard, call, earlier) => and(list(guard.where).map((it) => condition(it, call, earlier)));

  function before({ any, same }) {
    const done = history.filter((it) => it.outcome === "succeeded" && any.includes(it.tool));
    if (done.length > 0 && lacks(thisCall, same)) return UNSURE;
    return done.some((it) => about(it, thisCall, same) === YES) ? NO : YES;
  }

  function tally(guard) {
    const { sum, over, atLeast, same, within } = guard.tally;
    if (lacks(thisCall, same)) return UNSURE;
    const visible = within === "case" || talliesKnown;
    let [least, most] = [0, visible ? 0 : Infinity];
    for (const [index, it] of [...(visible ? history : []), thisCall].entries()) {
      if (it !== thisCall && !(acted(it) && guard.tools.includes(it.tool))) continue;
      const counts =
        it === thisCall ? YES : and([about(it, thisCall, same), where(guard, it, history.slice(0, index))]);
      const amount = sum ? argOf(it, sum) : 1;
      if (counts === YES && amount > 0) least += tenths(amount);
      if (counts !== NO) most += amount === undefined ? Infinity : Math.abs(tenths(amount));
    }
    const reached = (total) => (over === undefined ? total >= tenths(atLeast) : total > tenths(over));
    if (reached(least)) return YES;
    return reached(most) ? UNSURE : NO;
  }

  const outcomes = (rules) =>
    rules
      .filter(({ guard }) => guard?.tools.includes(thisCall.tool))
      .map(({ guard }) =>
        and([where(guard, thisCall, history), guard.before && before(guard.before), guard.tally && tally(guard)]),
      );
  const [never, approvals] = [outcomes(spec.never), outcomes(spec.approvals)];
  if (never.some((it) => it !== NO) || approvals.includes(LOOK)) return "block";
  return approvals.some((it) => it !== NO) || stage === "copilot" ? "approve" : "allow";
}
