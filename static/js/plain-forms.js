// Forms that load a whole page: showing a password, asking first, and not sending twice.
(() => {
  const RESEND_MS = 5000;

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-reveal]");
    if (!button) return;
    const input = button.previousElementSibling;
    input.type = input.type === "password" ? "text" : "password";
    button.setAttribute("aria-pressed", input.type === "text");
  });

  document.addEventListener("submit", (event) => {
    const { dataset } = event.target;
    // A second sign-up would be told that the first had taken its name.
    const isRepeat = dataset.once && performance.now() - dataset.once < RESEND_MS;
    if (isRepeat || (dataset.confirm && !confirm(dataset.confirm))) event.preventDefault();
    else if ("once" in dataset) dataset.once = performance.now();
  });
})();
