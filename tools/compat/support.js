// The oldest supported browsers, and what MDN's data says that they lack.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// Safari 15.0 and its contemporaries. docs/browsers.md and static/js/old-browser.js follow this.
export const OLDEST = { safari: "15", safari_ios: "15", chrome: "93", edge: "93", firefox: "91" };

// A feature is named by its path in the data, such as "css.selectors.has".
const entryOf = (feature) => feature.split(".").reduce((node, key) => node?.[key], data)?.__compat;
export const isKnown = (feature) => Boolean(entryOf(feature));

export function isInTwoEngines(feature) {
  const { support } = entryOf(feature);
  return ["safari", "chrome", "firefox"].filter((browser) => [support[browser]].flat()[0].version_added).length > 1;
}

function hasArrived(version, browser) {
  if (!version || version === "preview") return false;
  return version.replace("≤", "").localeCompare(OLDEST[browser], "en", { numeric: true }) <= 0;
}

// The oldest browsers that lack a feature, when it is written with each of `prefixes`.
// MDN calls a feature partial for any flaw in it, so partial support counts only while it lasts:
// a browser that later completed the feature is taken to have lacked it.
export function lacking(feature, prefixes = [""]) {
  const { support } = entryOf(feature);
  const works = (statement, browser) =>
    hasArrived(statement.version_added, browser) &&
    !(statement.version_removed && (statement.partial_implementation || hasArrived(statement.version_removed, browser))) &&
    !statement.flags &&
    !statement.alternative_name &&
    prefixes.includes(statement.prefix ?? "");
  return Object.keys(OLDEST).filter((browser) => ![support[browser]].flat().some((statement) => works(statement, browser)));
}
