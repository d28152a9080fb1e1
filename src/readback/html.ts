import type { Passage, Sentence } from "../dialog/prompt.ts";
import { printable } from "../text/printable.ts";
import { speaker } from "../wording/wording.ts";
import type { Page } from "./page.ts";
import { joinedByQuotes, STEP_NUMBER } from "./text.ts";

const STYLE = `
:root { color-scheme: light dark; --quiet: #5c5c5c; --accent: #1a5c8a; --wash: #eef4f8; }
@media (prefers-color-scheme: dark) { :root { --quiet: #b0b0b0; --accent: #8cc4ec; --wash: #1e2a33; } }
body { max-width: 42rem; margin: 0 auto; padding: 2rem 1.25rem; overflow-wrap: anywhere;
  font: 1.1rem/1.6 Georgia, serif; }
h1, h2, header p, .said { font-family: system-ui, sans-serif; }
h1 { margin: 0; line-height: 1.2; }
h2 { margin: 2rem 0 0.5rem; font-size: 1.15rem; color: var(--accent); break-after: avoid; }
header p { margin: 0.25rem 0; font-size: 0.9rem; color: var(--quiet); }
.step { position: relative; padding-left: 2rem; }
.step b { position: absolute; left: 0; color: var(--accent); }
label { cursor: pointer; }
label::after { content: "❝"; margin-left: 0.15em; font-size: 0.75em; vertical-align: 0.2em; color: var(--accent); }
input { position: absolute; opacity: 0; }
input:focus-visible + label { outline: 2px solid var(--accent); }
input:checked + label, label:hover { background: var(--wash); }
.said { display: none; margin: 0.4rem 0; padding: 0.4rem 0.8rem; font-size: 0.9rem;
  border-left: 3px solid var(--accent); background: var(--wash); }
input:checked + label + .said { display: block; }
pre { overflow-x: auto; font-size: 0.9rem; line-height: 1.2; }
@media print { label::after, .hint { display: none; } }
`;

/** One file that needs nothing else. A hidden checkbox, not a script, opens the words behind a sentence. */
export function pageToHtml({ title, status, language, passages, showSaid, diagram }: Page): string {
  const say = speaker(language, "readback");
  let boxes = 0;
  const sentenceHtml = ({ text, said }: Sentence): string => {
    const [number = ""] = STEP_NUMBER.exec(text) ?? [];
    const lead = number && `<b>${number}</b>`;
    const words = escaped(text.slice(number.length));
    if (!said?.length) return lead + words;
    const id = `said-${++boxes}`;
    const quotes = said.map((quote) => `<q>${escaped(quote)}</q>`).join(" ");
    const box = `<input type="checkbox" id="${id}"${showSaid ? " checked" : ""}>`;
    return `${lead}${box}<label for="${id}">${words}</label><span class="said">${say("authorSaid")} ${quotes}</span>`;
  };
  const passageHtml = ({ heading, sentences }: Passage): string => {
    const opening = STEP_NUMBER.test(sentences[0]?.text ?? "") ? '<p class="step">' : "<p>";
    const paragraph = joinedByQuotes(sentences).map(sentenceHtml).join("\n");
    return `${heading ? `<h2>${escaped(heading)}</h2>\n` : ""}${opening}${paragraph}</p>`;
  };
  const body = passages.map(passageHtml);
  if (diagram) body.push(`<h2>${say("diagram.heading")}</h2>\n<pre>${escaped(diagram)}</pre>`);
  return `${pageOpening(language, title, STYLE)}
<header>
<h1>${escaped(title)}</h1>
<p>${escaped(status)}</p>${boxes > 0 ? `\n<p class="hint">${say("page.hint")}</p>` : ""}
</header>
<main>
${body.join("\n")}
</main>
</body>
</html>`;
}

/** Up to the start of the body, for a page that may load nothing and run nothing. */
export function pageOpening(language: string, title: string, style: string): string {
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escaped(title)}</title>
<style>${style}</style>
</head>
<body>`;
}

export function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
