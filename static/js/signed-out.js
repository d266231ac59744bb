// A sign-in that ends under an open page is renewed in another tab, so that nothing typed is lost.
(() => {
  const TYPED_IN = "form[hx-post] :is(textarea, input[type=text])";
  const toasts = document.getElementById("toasts");
  const shownNote = () => toasts.querySelector("[data-signed-out]");

  function showNote() {
    // A modal dialog covers the rest of the page.
    const top = document.querySelector("dialog[open]") ?? document.body;
    if (toasts.parentElement !== top) top.append(toasts);
    if (!shownNote()) toasts.replaceChildren(document.getElementById("signed-out").content.cloneNode(true));
  }

  document.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 401 && showNote());

  // The table would reload, and so go to the sign-in page. It waits while something is unsent.
  document.addEventListener("live-signed-out", (event) => {
    const isUnsent = (field) => field.offsetParent && field.value !== field.defaultValue;
    if (![...document.querySelectorAll(TYPED_IN)].some(isUnsent)) return;
    event.preventDefault();
    showNote();
  });
  document.addEventListener("live-presence", () => shownNote()?.remove());

  // Signing in changes the token against forgery, which the page's forms still hold.
  document.addEventListener("submit", ({ target }) => {
    const field = target.querySelector("[name=csrfmiddlewaretoken]");
    const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
    if (field && cookie) field.value = cookie[1];
  }, true);
})();
