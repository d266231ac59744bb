// A live update redraws each prompt with its suggested answer, while what a person has entered is
// kept. So a prompt that was changed asks again for its own pool and odds.
(() => {
  const pinned = () => document.getElementById("pinned");
  const changed = new WeakSet();

  function refresh() {
    for (const preview of pinned().querySelectorAll("[data-preview]")) {
      if (preview.dataset.preview || changed.has(preview.closest("form"))) htmx.trigger(preview, "refresh");
    }
  }

  document.addEventListener("input", ({ target }) => target.form && changed.add(target.form));
  document.addEventListener("live-update", refresh);
  addEventListener("load", refresh);
})();
