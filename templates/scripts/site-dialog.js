// The one dialog in which the site's own pages ask something.

/**
 * Resolves to the key of the choice that the user made and the text that they typed, or to nothing
 * if they cancelled. There is a field if there is a `value`. Of two choices, the last is the default.
 */
function askUser({ title, text, value, choices }) {
  const dialog = $("#question");
  const field = $("input", dialog);
  $("h2", dialog).textContent = title;
  $("p", dialog).textContent = text;
  Object.assign(field, { hidden: value === undefined, value: value ?? "" });
  const buttons = Object.entries(choices).map(([choice, label]) =>
    html("button", { onclick: () => (field.hidden || field.value.trim()) && dialog.close(choice) }, label));
  if (buttons.length <= 2) buttons.at(-1).className = "primary";
  $("footer", dialog).replaceChildren(html("button", { onclick: () => dialog.close("") }, "Cancel"), ...buttons);
  field.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the key would go on to press the button that opened the dialog
    buttons.at(-1).click();
  };
  dialog.returnValue = "";
  dialog.showModal();
  field.select();
  return new Promise((done) => {
    dialog.onclose = () => done(dialog.returnValue ? { choice: dialog.returnValue, text: field.value.trim() } : undefined);
  });
}
