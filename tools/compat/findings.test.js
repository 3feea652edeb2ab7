// The check catches what it is there for: node --test tools/compat/findings.test.js
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { findings } from "./findings.js";

// [kind, source, what must be named, or null for nothing]
const EXAMPLES = [
  ["css", "a { width: 2cqw }", "container_query_length_units"],
  ["css", "a { --pad: min(1rem, 2cqw) }", "container_query_length_units"],
  ["css", 'a::after { content: "›" / "" }', "content.alt_text"],
  ["css", "@page { margin: 0 }", "at-rules.page"],
  ["css", "a:not(:has(b)) { top: 0 }", "selectors.has"],
  ["css", "@container (min-width: 1px) { a { top: 0 } }", "at-rules.container"],
  ["css", "@media (width < 1px) { a { top: 0 } }", "range_syntax"],
  ["css", "a { overflow-wrap: anywhere }", "overflow-wrap.anywhere"],
  ["css", "a { rotate: 1deg }", "properties.rotate"],
  ["css", "a { color: color-mix(in srgb, red, blue) }", "color-mix"],
  ["css", "a { & b { top: 0 } }", "nesting"],
  ["css", "a { user-select: none }", "user-select"],
  ["css", 'a { -webkit-user-select: none; user-select: none; inset: 0; content: "/" }', null],
  ["js", "document.forms[0].requestSubmit();", "requestSubmit"],
  ["js", "export const send = (form) => form.requestSubmit();", "requestSubmit"],
  ["js", "navigator.userActivation?.hasBeenActive;", "userActivation"],
  ["js", "const { userActivation } = navigator;", "userActivation"],
  ["js", "[1].at(-1);", "Array.at"],
  ["js", "export const last = (items) => items.at(-1);", "Array.at"],
  ["js", "[1].findLast(Boolean);", "findLast"],
  ["js", "Object.hasOwn({}, 1);", "hasOwn"],
  ["js", "structuredClone(1);", "structuredClone"],
  ["js", "new FormData(document.forms[0], document.activeElement);", "FormData.submitter"],
  ["js", 'document.querySelector("a:has(b)");', "selectors.has"],
  ["js", "/(?<=a)b/;", "lookbehind"],
  ["js", "class A { static {} }", "unreadable syntax"],
  ["js", "const own = { at: 1 }; own.at; [1].includes(1); document.body.replaceChildren();", null],
];

const folder = mkdtempSync(join(tmpdir(), "compat-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const paths = EXAMPLES.map(([kind, source], number) => {
  const path = join(folder, `${number}.${kind}`);
  writeFileSync(path, source);
  return path;
});
const found = findings(paths, {});

EXAMPLES.forEach(([, source, named], number) =>
  test(source, () => {
    const own = found.filter((finding) => finding.startsWith(`${paths[number]}:`));
    if (named) assert.ok(own.some((finding) => finding.includes(named)), `found only: ${own}`);
    else assert.deepEqual(own, []);
  }),
);

test("an excuse holds for its own file, and must be needed", () => {
  const harmless = { "0.css": { "css.types.length": "", "css.selectors.has": "" } };
  assert.deepEqual(findings(paths.slice(0, 2), harmless), [
    found.find((finding) => finding.startsWith(paths[1])),
    "harmless.json: 0.css does not use css.selectors.has",
  ]);
});
