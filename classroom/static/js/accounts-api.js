// Draws the API's schema. Swagger UI's validator badge is off, as it would call a third party.
const domNode = document.getElementById("api");
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, validatorUrl: null, syntaxHighlight: false, defaultModelsExpandDepth: -1 });
