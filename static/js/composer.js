// The table's text box. With a keyboard Enter posts and Shift+Enter breaks the line.
(() => {
  const hasKeyboard = matchMedia("(hover: hover) and (pointer: fine)");

  document.addEventListener("keydown", (event) => {
    if (event.target.id !== "composer-text" || event.key !== "Enter" || event.defaultPrevented) return;
    if (event.shiftKey || event.isComposing || !hasKeyboard.matches) return;
    event.preventDefault();
    htmx.trigger(event.target.form, "submit"); // Safari before 16 has no requestSubmit.
  });

  document.addEventListener("acted", ({ target: form }) => {
    if (form.id !== "composer") return;
    form.querySelectorAll("[role=alert]").forEach((problem) => problem.remove());
    // A heading is followed by narration, not by another heading.
    if (form.elements.voice.value === "scene") form.elements.voice.value = "narration";
  });
})();
