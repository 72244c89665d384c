// Opens and closes the question of templates/accounts/confirmed_button.html, which may have come with a redraw.

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const question = target.closest("[data-asks]")?.nextElementSibling;
  if (question instanceof HTMLDialogElement) question.showModal();
  target.closest("[data-cancels]")?.closest("dialog")?.close();
});
