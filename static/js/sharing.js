// Copying and printing. Plain HTTP on a local network has no clipboard API.

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-print]")) print();
  if (!target.matches("[data-copy]")) return;
  const text = target.closest(".copyable").querySelector("textarea");
  text.select();
  const copied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(text.value).then(
      () => true,
      () => false,
    ));
  if (!copied || target.textContent === target.dataset.copy) return;
  const label = target.textContent;
  target.textContent = target.dataset.copy;
  setTimeout(() => (target.textContent = label), 2000);
});
