// Keeps the roll form in step with its picker, and what was typed through a swap or a reload.
(() => {
  const roller = document.getElementById("roller");
  const storageKey = `draft ${document.getElementById("table").dataset.seat}`;
  const picker = () => document.getElementById("rolling-as");
  const rollingAs = () => roller.querySelector("[data-rolling-as]").dataset.rollingAs;
  const firstCharacter = () => picker().querySelector("[data-character]");
  const isTick = (field) => field.matches("[type=radio], [type=checkbox]");
  const fieldsOf = (id) => [...(document.getElementById(id)?.querySelectorAll("input:not([type=hidden]), select, textarea") ?? [])];
  const keyOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
  const read = (id) => Object.fromEntries(fieldsOf(id).map((field) => [keyOf(field), isTick(field) ? field.checked : field.value]));

  function write(id, values) {
    let changed = null;
    for (const field of fieldsOf(id)) {
      const [property, value] = [isTick(field) ? "checked" : "value", values[keyOf(field)]];
      const isOffered = field.options ? [...field.options].some((option) => option.value === value) : field.type !== "radio" || value;
      if (value === undefined || !isOffered || field[property] === value) continue;
      field[property] = value;
      changed = field;
    }
    changed?.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // These values carry over to another character, so that a hidden roll never turns public.
  function portable(values) {
    const isOffStage = roller.querySelector("[name=visibility][value=secret]")?.checked;
    const holds = (key) => key === "label" || (key.startsWith("visibility=") && key !== "visibility=public" && !isOffStage);
    return Object.fromEntries(Object.entries(values).filter(([key]) => holds(key)));
  }

  let carried = null;
  let hadCharacter = Boolean(firstCharacter());
  roller.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target === roller) carried = read("roll-form");
  });
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target === roller && carried) {
      write("roll-form", portable(carried));
      carried = null;
    }
    // A newcomer has been handed a character, or the chosen one has been retired or handed over.
    const isInUse = roller.contains(document.activeElement);
    if (!hadCharacter && firstCharacter() && !isInUse) picker().value = firstCharacter().value;
    hadCharacter = Boolean(firstCharacter());
    if (picker().value !== rollingAs() && !picker().matches(".htmx-request")) htmx.trigger(picker(), "change");
  });

  // The form's footer grows with its text, and must not cover the field that is being filled in.
  let inSight = null;
  roller.addEventListener("htmx:beforeSwap", () => {
    const field = document.activeElement.closest("#roll-fields .field");
    const [inner, outer] = [field, field?.closest("#roll-fields")].map((each) => each?.getBoundingClientRect());
    inSight = field && inner.bottom > outer.top && inner.top < outer.bottom ? field : null;
  });
  roller.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id === "roll-form" && inSight?.isConnected) inSight.scrollIntoView({ block: "nearest" });
  });

  // Browsers may refuse storage. A draft then lasts as long as the page.
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(storageKey, JSON.stringify({ as: rollingAs(), roll: read("roll-form"), words: read("composer") }));
    } catch {}
  });
  addEventListener("load", () => {
    if (performance.getEntriesByType("navigation")[0]?.type === "navigate") return;
    let draft = null;
    try {
      draft = JSON.parse(sessionStorage.getItem(storageKey));
    } catch {}
    if (!draft) return;
    write("roll-form", draft.as === rollingAs() ? draft.roll : portable(draft.roll));
    write("composer", draft.words);
  });
})();
