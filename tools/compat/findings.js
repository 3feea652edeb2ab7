// What in some scripts and style sheets the oldest browsers lack.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { readScripts } from "./scripts.js";
import { usesInStyles } from "./styles.js";
import { lacking, OLDEST } from "./support.js";

// `harmless` is {a file's name or "*": {feature: reason}}, and a feature includes its parts.
// An entry that excuses nothing is a finding too, so that the list stays short.
export function findings(paths, harmless) {
  const usesInScript = readScripts(paths.filter((path) => path.endsWith(".js")));
  const excuses = Object.entries(harmless).flatMap(([file, features]) => Object.keys(features).map((feature) => ({ file, feature })));
  const unused = new Set(excuses);

  function judge(path, { line, error, feature, prefixes }) {
    if (error) return [`${path}:${line}: unreadable syntax: ${error}`];
    const browsers = lacking(feature, prefixes).map((browser) => `${browser} ${OLDEST[browser]}`);
    if (!browsers.length) return [];
    const excuse = excuses.find((each) => ["*", basename(path)].includes(each.file) && `${feature}.`.startsWith(`${each.feature}.`));
    unused.delete(excuse);
    return excuse ? [] : [`${path}:${line}: ${feature} is not in ${browsers.join(", ")}`];
  }

  const found = paths.flatMap((path) => {
    const uses = path.endsWith(".js") ? usesInScript(path) : usesInStyles(readFileSync(path, "utf8"));
    return uses.flatMap((use) => judge(path, use));
  });
  return [...new Set(found), ...[...unused].map(({ file, feature }) => `harmless.json: ${file} does not use ${feature}`)];
}
