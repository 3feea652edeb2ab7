// The features that a script uses. TypeScript works out whose member a name is.
import { parse } from "acorn";
import ts from "typescript";
import { data, isInTwoEngines, isKnown, lacking } from "./support.js";

// The newest edition whose syntax all the oldest browsers read, but for lookbehind.
const EDITION = 2021;
const OPTIONS = { allowJs: true, noEmit: true, target: ts.ScriptTarget.ESNext, moduleDetection: ts.ModuleDetectionKind.Force, types: [] };
const OWNERS = [
  ...Object.keys(data.api).map((name) => `api.${name}`),
  ...Object.keys(data.javascript.builtins).map((name) => `javascript.builtins.${name}`),
];

const globalNamed = (name) => [`api.${name}`, `javascript.builtins.${name}`, `api.Window.${name}`].find(isKnown);
const isBuiltIn = (declaration) => /typescript\/lib\/lib\./.test(declaration.getSourceFile().fileName);

function memberOf(owner, name) {
  const home = globalNamed(owner.replace(/^Readonly|Constructor$/, ""));
  return [`${home}.${name}`, `${home}.${name}_static`].find(isKnown);
}

// Where the owner is unknown, a name counts if no owner has it in all the oldest browsers.
// One engine's experiments are left out: they take many a name that our own data has, too.
function memberOfAny(name) {
  const members = OWNERS.map((owner) => `${owner}.${name}`).filter(isKnown);
  return members.every((member) => lacking(member).length) ? members.find(isInTwoEngines) : undefined;
}

function member(type, name, checker) {
  const declaration = type.getProperty(name)?.declarations?.[0];
  if (declaration && !isBuiltIn(declaration)) return undefined;
  if (!declaration && checker.typeToString(type) === "DOMStringMap") return undefined;
  const owners = [type.symbol?.name, declaration?.parent.name?.text].filter(Boolean);
  return owners.map((owner) => memberOf(owner, name)).find(Boolean) ?? (declaration && globalNamed(name)) ?? memberOfAny(name);
}

function featureOf(node, checker) {
  const typeOf = (expression) => checker.getApparentType(checker.getTypeAtLocation(expression).getNonNullableType());
  if (ts.isPropertyAccessExpression(node)) return member(typeOf(node.expression), node.name.text, checker);
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    return member(typeOf(node.parent), (node.propertyName ?? node.name).getText(), checker);
  }
  if (ts.isIdentifier(node) && node.parent.name !== node && node.parent.propertyName !== node) {
    const declarations = checker.getSymbolAtLocation(node)?.declarations ?? [];
    return declarations.every(isBuiltIn) ? globalNamed(node.text) : undefined;
  }
  if (ts.isNewExpression(node) && node.expression.getText() === "FormData" && node.arguments?.length > 1) {
    return "api.FormData.FormData.submitter";
  }
  if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) return "javascript.regular_expressions.lookbehind_assertion";
  if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) {
    if (node.parent.arguments?.[0] === node && /addEventListener$/.test(node.parent.expression.getText())) return memberOfAny(`${node.text}_event`);
    // A selector that a browser cannot read throws.
    const selectors = [...node.text.matchAll(/(?<!htmx):([a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`);
    return selectors.filter(isKnown).find((selector) => lacking(selector).length);
  }
}

// A function that gives the uses in any one of `paths`. Reading them together is much quicker.
export function readScripts(paths) {
  const program = ts.createProgram(paths, OPTIONS);
  const checker = program.getTypeChecker();
  return (path) => {
    const source = program.getSourceFile(path);
    const uses = [];
    try {
      // The notice for older browsers is of use only if they can read it.
      parse(source.text, path.endsWith("old-browser.js") ? { ecmaVersion: 5 } : { ecmaVersion: EDITION, sourceType: "module" });
    } catch (error) {
      uses.push({ line: error.loc.line, error: error.message });
    }
    (function visit(node) {
      const feature = featureOf(node, checker);
      if (feature) uses.push({ line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1, feature });
      ts.forEachChild(node, visit);
    })(source);
    return uses;
  };
}
