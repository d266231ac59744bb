// A tap acts on what it was aimed at, and once.
//
// A control that counts, such as Grant or +, queues its requests (`hx-sync="this:queue all"`) and
// takes every tap. Any other is busy while it acts, so that a double tap is one tap.
(() => {
  const DOUBLE_TAP_MS = 400;
  const TIME_TO_SEE_MS = 500;
  const SUBMITS = "button:not([type=button], [hx-post])";
  const counts = (element) => element.matches("[hx-sync$='queue all']");

  function markBusy(element) {
    element.setAttribute("data-busy", "");
    for (const button of element.matches("form") ? element.querySelectorAll(SUBMITS) : [element]) {
      button.setAttribute("data-busy", "");
      button.setAttribute("aria-disabled", "true");
    }
  }

  // A reply may have morphed a busy button into another, such as "Call it off".
  function release(element) {
    for (const each of [element, ...element.querySelectorAll("[data-busy]")]) {
      each.removeAttribute("data-busy");
      each.removeAttribute("aria-disabled");
    }
  }

  document.addEventListener("htmx:confirm", (event) => {
    if (event.detail.elt.hasAttribute("data-busy")) event.preventDefault();
  });

  // A reply can beat the second half of a double tap, so the control stays busy a moment longer.
  document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig: { elt, verb }, xhr } }) => {
    if (verb === "get" || !elt.matches("form, button") || counts(elt)) return;
    markBusy(elt);
    const replied = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
    const paused = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
    Promise.all([replied, paused]).then(() => release(elt));
  });

  // Morphing reuses elements, so a control is known by what it does.
  function purposeOf(element) {
    const control = element?.closest("button, a, summary, label, dialog");
    if (!control?.matches("button")) return control;
    const address = control.closest("[hx-post]")?.getAttribute("hx-post");
    const attributes = ["hx-get", "hx-vals", "name", "value", "data-show"].map((name) => control.getAttribute(name));
    return JSON.stringify([address, ...attributes, control.textContent.trim()]);
  }

  // When the next prompt, a dialog or another pane comes under the finger, a second tap there was
  // meant for what has gone. A shield covers that one spot until the newcomer can have been seen.
  const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
  let lastTap = null;
  let lifting = null;

  new MutationObserver(() => {
    if (!lastTap) return;
    const purpose = purposeOf(document.elementsFromPoint(lastTap.x, lastTap.y).find((each) => each !== shield));
    if (purpose === lastTap.purpose) return;
    lastTap.purpose = purpose;
    Object.assign(shield.style, { left: `${lastTap.x}px`, top: `${lastTap.y}px` });
    (document.querySelector("dialog[open]") ?? document.body).append(shield);
    clearTimeout(lifting);
    lifting = setTimeout(() => shield.remove(), TIME_TO_SEE_MS);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-pane", "open", "hx-post"] });

  for (const movingOn of ["pointerdown", "wheel", "keydown"]) {
    addEventListener(movingOn, ({ target }) => target === shield || (lastTap = null), { passive: true });
  }
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays where it is.

  let lastActedOn = null;
  addEventListener("click", (event) => {
    const { target, detail: clicks, clientX: x, clientY: y } = event;
    if (target === shield) return event.stopPropagation();
    if (!clicks) return; // It came from the keyboard.
    const purpose = purposeOf(target);
    const button = target.closest(`button[hx-post], form[hx-post] ${SUBMITS}`);
    // A mouse says which click is the second of a pair, however slow its owner has set that to be.
    if (button && lastActedOn && clicks > 1 && !(counts(button) && purpose === lastActedOn)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    lastActedOn = button && purpose;
    lastTap = purpose && { x, y, purpose };
  }, { capture: true });
})();
