// The search on a course's page.

const rows = $$(".row").map((row) => [row, folded(row.cells[0].textContent)]);

$("#search").oninput = ({ target }) => {
  const terms = folded(target.value).split(/\s+/);
  for (const [row, text] of rows) row.hidden = !terms.every((term) => text.includes(term));
};
