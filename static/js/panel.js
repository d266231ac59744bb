// The GM's panel: which characters are ticked, and the reason that the karma buttons share.
(() => {
  const ticksIn = (element) => [...element.querySelectorAll("[data-tick]")];

  function countTicked() {
    document.getElementById("ticked").textContent = ticksIn(document).filter((tick) => tick.checked).length || "";
    for (const all of document.querySelectorAll("[data-tick-all]")) {
      const ticks = ticksIn(all.closest("table"));
      all.checked = ticks.every((tick) => tick.checked);
      all.indeterminate = !all.checked && ticks.some((tick) => tick.checked);
    }
  }

  function tickAll(within, isTicked) {
    for (const tick of ticksIn(within)) tick.checked = isTicked;
  }

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-tick-all]")) tickAll(target.closest("table"), target.checked);
    countTicked();
  });
  document.addEventListener("htmx:afterSwap", countTicked);
  document.addEventListener("acted", ({ target }) => {
    if (target.matches(".burden")) document.getElementById("karma-reason").value = "";
    if (target.id === "bulk") tickAll(document, false);
    countTicked();
  });
})();
