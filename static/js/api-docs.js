// Swagger UI goes from its title straight to third-level headings.
new MutationObserver(() => {
  document.querySelectorAll("h3.opblock-tag:not([aria-level])").forEach((tag) => tag.setAttribute("aria-level", "2"));
}).observe(document.getElementById("swagger-ui"), { childList: true, subtree: true });
