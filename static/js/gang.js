// The strip of a gang's names scrolls sideways, so keep whoever is rolling in its middle.
(() => {
  const centred = new WeakSet();

  function centre() {
    const current = document.querySelector("#gang [aria-current]");
    if (!current?.offsetWidth || centred.has(current)) return;
    centred.add(current);
    const strip = current.parentElement;
    strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
  }

  // On a phone the form has no size until it is opened.
  const roller = document.getElementById("roller");
  new ResizeObserver(centre).observe(roller);
  roller.addEventListener("htmx:afterSettle", centre);
})();
