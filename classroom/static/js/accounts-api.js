// Draws the API's schema with Swagger UI.
const domNode = document.getElementById("api");
SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  validatorUrl: null, // or it would call a third party
  syntaxHighlight: false,
  defaultModelsExpandDepth: -1,
});

// It takes itself for the whole page, and draws a second <main>.
new MutationObserver(() => domNode.querySelector("main")?.setAttribute("role", "group"))
  .observe(domNode, { childList: true, subtree: true });
