// Importing: refuse a file that is too big before sending it, and tick many boxes at once.
document.addEventListener("change", ({ target }) => {
  const limit = target.closest("[data-megabytes]")?.dataset;
  if (!limit) return;
  const isTooBig = target.files[0]?.size > limit.megabytes * 2 ** 20;
  target.setCustomValidity(isTooBig ? limit.tooBig : "");
  target.reportValidity();
});

document.addEventListener("click", ({ target }) => {
  const tick = target.dataset.tick;
  if (!tick) return;
  target.form.querySelectorAll("[type=checkbox]").forEach((box) => (box.checked = tick === "all"));
});

// A second click on a slow form would import a second copy.
function showWorking(form, isWorking) {
  form.querySelector("button").disabled = isWorking;
  form.querySelector("[data-working]").hidden = !isWorking;
}
for (const form of document.querySelectorAll("[data-slow]")) {
  form.addEventListener("submit", () => showWorking(form, true));
  addEventListener("pageshow", () => showWorking(form, false));
}
