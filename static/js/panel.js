// The GM's panel: following the game, which characters are ticked, and the karma buttons' reason.
(() => {
  const found = document.getElementById("found");
  const ticksIn = (element) => [...element.querySelectorAll("[data-tick]")];

  function countTicked() {
    const count = document.getElementById("ticked");
    if (!count) return; // An archived campaign has nothing to tick.
    count.textContent = ticksIn(document).filter((tick) => tick.checked).length || "";
    for (const all of document.querySelectorAll("[data-tick-all]")) {
      const ticks = ticksIn(all.closest("table"));
      all.checked = ticks.every((tick) => tick.checked);
      all.indeterminate = !all.checked && ticks.some((tick) => tick.checked);
    }
  }

  function tickAll(within, isTicked) {
    for (const tick of ticksIn(within)) tick.checked = isTicked;
  }

  // Told which version is on the page, the server can answer with just the rows that changed.
  found.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.id === "finder") detail.headers["Panel-Version"] = found.dataset.version;
  });
  found.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
    if (target !== found || detail.xhr.status !== 200) return;
    const fresh = new DOMParser().parseFromString(detail.serverResponse, "text/html").getElementById("found");
    if (!fresh?.hasAttribute("data-patch")) return;
    detail.shouldSwap = false;
    found.dataset.version = fresh.dataset.version;
    for (const part of fresh.querySelectorAll("tr[id], .karma-row")) {
      const shown = document.getElementById(part.id);
      morph(shown, part);
      shown.dispatchEvent(new Event("patched", { bubbles: true }));
    }
  });

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-tick-all]")) tickAll(target.closest("table"), target.checked);
    countTicked();
  });
  document.addEventListener("htmx:afterSwap", countTicked);
  document.addEventListener("acted", ({ target }) => {
    if (target.closest(".karma-row")) document.getElementById("karma-reason").value = "";
    if (target.id === "bulk") tickAll(document, false);
    countTicked();
  });
})();
