// Puts live cards in their place. The log is ordered by entry id, newest first.
(() => {
  const MOST_CARDS = 120;
  const log = document.getElementById("log");
  const idOf = (card) => Number(card.dataset.entry);
  const cards = () => [...log.querySelectorAll(":scope > [data-entry]")];
  const sentenceOf = (card) => card.querySelector("[data-say]")?.textContent.replace(/\s+/g, " ").trim();

  function say(sentence) {
    const announcer = document.getElementById("announcer");
    announcer.append(Object.assign(document.createElement("p"), { textContent: sentence }));
    if (announcer.childElementCount > 5) announcer.firstElementChild.remove();
  }

  function insert(card) {
    const next = cards().find((other) => idOf(other) < idOf(card));
    // The card is older than the loaded part of the log, and will arrive with its own page.
    if (!next && log.querySelector(".log__older")) return false;
    card.classList.add("is-new");
    log.insertBefore(card, next?.previousElementSibling?.matches(".log__unread") ? next.previousElementSibling : next ?? null);
    htmx.process(card);
    return true;
  }

  // Cards that someone has scrolled down to are left alone.
  function trim() {
    const all = cards();
    const surplus = all.slice(MOST_CARDS).filter((card) => card.getBoundingClientRect().top > innerHeight * 2 || !card.offsetParent);
    if (!surplus.length) return;
    surplus.forEach((card) => card.remove());
    log.querySelector(".log__older")?.remove();
    if (!log.dataset.older) return;
    const older = Object.assign(document.createElement("button"), { className: "button log__older", textContent: log.dataset.olderLabel });
    const attributes = { get: `${log.dataset.older}?entry=${idOf(cards().at(-1))}`, trigger: "click, intersect once", sync: "this:drop", swap: "outerHTML" };
    for (const [name, value] of Object.entries(attributes)) older.setAttribute(`hx-${name}`, value);
    log.append(older);
    htmx.process(older);
  }

  document.addEventListener("live-card", ({ detail: card }) => {
    if ("publicOnly" in log.dataset && "hidden" in card.dataset) return;
    const shown = document.getElementById(card.id);
    const [before, sentence] = [shown && sentenceOf(shown), sentenceOf(card)];
    if (shown) morph(shown, card);
    else if (!insert(card)) return;
    if (sentence && sentence !== before) say(sentence);
  });
  document.addEventListener("live-update", trim);
})();
