// Keeps the cards of a page that shows only some of the log up to date, and adds none.
document.addEventListener("live-card", ({ detail: card }) => {
  const shown = document.getElementById(card.id);
  if (shown) morph(shown, card);
});
