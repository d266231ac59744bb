// One-line rolls in the table's text box: hints while typing, Tab to finish a name, ↑ for the last.
(() => {
  const KEPT_LINES = 20;
  const box = () => document.getElementById("composer-text");
  const hints = () => document.getElementById("command-hints");
  // The server says what a command does. Two slashes start plain words.
  const isCommand = (text) => /^\s*\/(?!\/)/.test(text);
  // The history is kept per member, so that a shared computer does not show the GM's secret lines.
  const storageKey = `lines ${hints()?.dataset.member}`;
  let stepsBack = 0;

  // Browsers may refuse storage. The list then lasts as long as the page.
  let lines = [];
  try {
    lines = JSON.parse(localStorage.getItem(storageKey)) ?? [];
  } catch {}

  function remember(line) {
    lines = [line, ...lines.filter((each) => each !== line)].slice(0, KEPT_LINES);
    try {
      localStorage.setItem(storageKey, JSON.stringify(lines));
    } catch {}
  }

  function refreshHints() {
    if (!box()) return;
    hints().hidden = !isCommand(box().value);
    if (hints().hidden) hints().replaceChildren();
    else htmx.trigger(hints(), "line-changed");
  }

  function write(line) {
    box().value = line;
    box().focus();
    box().setSelectionRange(line.length, line.length);
    refreshHints();
  }

  document.addEventListener("input", ({ target }) => {
    if (target === box()) {
      stepsBack = 0;
      target.form.querySelectorAll("[role=alert]").forEach((problem) => problem.remove());
    }
    if (target.closest("#composer") || target.matches("#roller [name=visibility]")) refreshHints();
  });

  document.addEventListener("keydown", (event) => {
    if (event.target !== box() || event.shiftKey || event.isComposing) return;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const first = hints().querySelector("[data-line]")?.dataset.line;
    if (step && (stepsBack || !box().value)) {
      stepsBack = Math.min(Math.max(stepsBack + step, 0), lines.length);
      write(lines[stepsBack - 1] ?? "");
      event.preventDefault();
    } else if (event.key === "Tab" && first && /\p{L}$/u.test(box().value) && first !== box().value) {
      write(first);
      event.preventDefault();
    }
  });

  document.addEventListener("click", ({ target }) => {
    const suggestion = target.closest("#command-hints [data-line]");
    if (suggestion) write(suggestion.dataset.line);
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const { elt, formData } = detail.requestConfig;
    if (elt.id === "rolling-as") refreshHints();
    if (elt.id !== "composer" || detail.xhr.status !== 204) return;
    if (isCommand(formData.get("text"))) remember(formData.get("text").trim());
    stepsBack = 0;
  });

  document.addEventListener("acted", ({ target }) => target.id === "composer" && refreshHints());
})();
