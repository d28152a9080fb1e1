// Preloaded into the CLI. Each edge of a transaction or a savepoint, and each message to a tool server or a model, is a
// numbered point. It sends itself SIGKILL at the point that DIE_AT names, and otherwise says how many there were.
const { Socket } = require("node:net");
const Database = require("libsql");

let points = 0;

function pass() {
  if (++points === Number(process.env.DIE_AT)) process.kill(process.pid, "SIGKILL");
}

function watch(prototype, method, matters) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    const isPoint = matters.test(String(args[0]));
    if (isPoint) pass();
    const result = original.apply(this, args);
    if (isPoint) pass();
    return result;
  };
}

watch(Database.prototype, "exec", /^(COMMIT|RELEASE)/);
watch(Socket.prototype, "write", /"tools\/call"|^POST /);
process.on("exit", () => process.stderr.write(`\npoints: ${points}\n`));
