// Both SDKs take their key and address from the environment, so no test may inherit either.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|OPENAI|SAYBACK)_/.test(name)) delete process.env[name];
}
