// What every htmx request shares: it acts once, it says why it failed, and it may use the dialog.
(() => {
  const DOUBLE_CLICK_MS = 400;
  const TOAST_MS = 7000;
  const dialog = document.getElementById("dialog");
  const toasts = document.getElementById("toasts");
  const keys = new WeakMap();
  const on = (name, handler) => document.addEventListener(name, handler);

  // crypto.randomUUID needs HTTPS, which a home network does not have.
  const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  function toast(text, isError) {
    const note = document.createElement("p");
    note.className = isError ? "note note--error" : "note note--success";
    note.textContent = text;
    note.addEventListener("click", () => note.remove());
    // A modal dialog covers the rest of the page.
    (dialog.open && isError ? dialog : document.body).append(toasts);
    toasts.replaceChildren(note);
    setTimeout(() => note.remove(), TOAST_MS);
  }

  function setBusy(form, isBusy) {
    for (const element of [form, ...form.querySelectorAll("button:not([type=button])")]) {
      element.toggleAttribute("data-busy", isBusy);
      if (element === form) continue;
      if (isBusy) element.setAttribute("aria-disabled", "true");
      else element.removeAttribute("aria-disabled");
    }
    if (!isBusy) form.removeAttribute("aria-disabled");
  }

  on("htmx:configRequest", ({ detail }) => {
    if (detail.verb === "get") return;
    if (!keys.has(detail.elt)) keys.set(detail.elt, freshKey());
    detail.headers["Idempotency-Key"] = keys.get(detail.elt);
    const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
    detail.headers["X-CSRFToken"] = cookie ? cookie[1] : document.body.dataset.csrf;
  });

  on("htmx:confirm", (event) => {
    if (event.detail.elt.hasAttribute("data-busy")) event.preventDefault();
  });

  // A reply can beat the second half of a double click, so a form stays busy a moment longer.
  on("htmx:beforeSend", ({ detail }) => {
    const form = detail.requestConfig.elt;
    if (!form.matches("form") || detail.requestConfig.verb === "get") return;
    setBusy(form, true);
    const replied = new Promise((resolve) => detail.xhr.addEventListener("loadend", resolve));
    const paused = new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MS));
    Promise.all([replied, paused]).then(() => setBusy(form, false));
  });

  // A double click's second half may land on a new card's or prompt's form, so it is ignored.
  let lastClickSubmitted = false;
  on("click", (event) => {
    const submits = Boolean(event.target.closest("form[hx-post] button:not([type=button])"));
    if (submits && lastClickSubmitted && event.detail > 1) event.preventDefault();
    lastClickSubmitted = submits;
  });

  on("htmx:beforeSwap", ({ detail }) => {
    const isSentence = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    if (detail.xhr.status < 400 || (detail.shouldSwap && !isSentence)) return;
    detail.shouldSwap = false;
    if (detail.requestConfig.elt.hasAttribute("data-quiet")) return;
    toast(isSentence ? detail.xhr.responseText : toasts.dataset.unreachable, true);
  });

  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    on(failure, ({ detail }) => {
      if (!detail.elt.hasAttribute("data-quiet")) toast(toasts.dataset.unreachable, true);
    });
  }

  on("htmx:afterRequest", ({ detail }) => {
    const { elt, verb } = detail.requestConfig;
    const status = detail.xhr.status;
    // With no clear answer the request may have acted, so a retry must carry the same key.
    if (verb === "get" || status === 0 || status >= 500) return;
    keys.delete(elt);
    if (status >= 400) {
      elt.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
      return;
    }
    toasts.querySelector(".note--error")?.remove();
    for (const input of elt.querySelectorAll("[data-clear]")) {
      // What was typed while the reply was on its way has not been sent, so it stays.
      const sent = detail.requestConfig.formData.get(input.name) ?? "";
      if (input.value.startsWith(sent)) input.value = input.value.slice(sent.length).trimStart();
    }
    if (status === 204 && dialog.contains(elt)) dialog.close();
    (elt.isConnected ? elt : document.body).dispatchEvent(new Event("acted", { bubbles: true }));
  });

  // On a touch screen a focused field raises the keyboard, which would hide most of a longer form.
  function focusDialog() {
    const fields = [...(dialog.querySelector("#dialog-body form")?.elements ?? [])];
    const shown = fields.filter((field) => field.matches("input, select, textarea") && field.type !== "hidden" && !field.readOnly && !field.closest("details:not([open])"));
    const first = shown.find((field) => field.type !== "radio" || field.checked);
    const isWanted = first && (matchMedia("(pointer: fine)").matches || first.matches("textarea"));
    const title = document.getElementById("dialog-title");
    title.tabIndex = -1;
    (isWanted ? first : title).focus();
  }

  on("htmx:afterSwap", ({ detail }) => {
    if (detail.target?.id !== "dialog-body" || (dialog.open && dialog.contains(document.activeElement))) return;
    if (!dialog.open) dialog.showModal();
    focusDialog();
  });
  // Selecting text can end on the backdrop too, and that must not throw the form away.
  let pressed = null;
  dialog.addEventListener("pointerdown", ({ target }) => (pressed = target));
  dialog.addEventListener("click", ({ target }) => target === dialog && pressed === dialog && dialog.close());
  dialog.addEventListener("close", () => document.body.append(toasts));
  on("toast", ({ detail }) => toast(detail.text, false));
})();
