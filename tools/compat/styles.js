// The features that a style sheet uses.
import { parse, property, walk } from "css-tree";
import { isKnown } from "./support.js";

// What the data files under another name than the one that is written.
const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];
const FUNCTION_HOMES = ["types", "types.color", "types.image", "types.gradient", "types.basic-shape", "types.transform-function"];

// A Django template's tags go, and its variables become numbers, or nothing where a rule would be.
const untemplated = (text) => text.replace(/{%.*?%}|{#.*?#}/g, "").replace(/^{{.*}}$/gm, "").replace(/{{.*?}}/g, "1");

function featuresOf(node, { declaration, atrule, rule }) {
  const inProperty = (name) => `properties.${property(declaration.property).basename}.${name}`;
  switch (node.type) {
    case "Atrule":
      return [`at-rules.${node.name}`, ...(rule ? ["selectors.nesting"] : [])];
    case "Rule":
      return rule ? ["selectors.nesting"] : [];
    case "NestingSelector":
      return ["selectors.nesting"];
    case "Feature":
      return [`at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["at-rules.media.range_syntax"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return atrule && !rule ? [`at-rules.${atrule.name}.${node.property}`] : [`properties.${property(node.property).basename}`];
    case "Dimension":
      return [`types.length.${UNITS.find(([pattern]) => pattern.test(node.unit))?.[1] ?? node.unit}`];
    case "Function":
      return FUNCTION_HOMES.map((home) => `${home}.${node.name}`);
    case "Identifier":
      return declaration ? [inProperty(node.name), `types.global_keywords.${node.name}`] : [];
    case "Operator":
      return node.value === "/" && declaration?.property === "content" ? [inProperty("alt_text")] : [];
    default:
      return [];
  }
}

// A property may stand in its block several times, each with the prefix that some browser wants.
function prefixesOf(declaration, block) {
  const { basename } = property(declaration.property);
  const names = block.children.toArray().flatMap((each) => (each.property ? [property(each.property)] : []));
  return names.filter((name) => name.basename === basename).map((name) => name.vendor);
}

export function usesInStyles(text) {
  const uses = [];
  const onParseError = (error) => uses.push({ line: error.line, error: error.message });
  const sheet = parse(untemplated(text), { positions: true, parseCustomProperty: true, onParseError });
  walk(sheet, function (node) {
    if (this.atrulePrelude && this.atrule.name === "supports") return; // asking is always safe
    const prefixes = node.type === "Declaration" ? prefixesOf(node, this.block) : undefined;
    for (const feature of featuresOf(node, this).map((name) => `css.${name}`).filter(isKnown)) {
      uses.push({ line: node.loc.start.line, feature, prefixes });
    }
  });
  return uses;
}
