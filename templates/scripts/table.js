// A sortable table that draws only as many rows as someone asks for.

const ROWS_AT_ONCE = 100;

/**
 * A list has `columns` ({title, width, cell, key, descending, className}) and `empty`. It may have
 * `headingOf`, which gives the heading that an item stands under while the list is in its own order.
 * `state` is what the reader has done to it: `order` and `drawn`.
 */
function tableOf(list, items, state, onSort) {
  const body = html("tbody");
  const ending = html("p", { class: "ending" });
  let sorted, drawn;

  function rowsOf(item, place) {
    const cells = list.columns.map((column) => html("td", { class: column.className, "data-title": column.title }, column.cell(item)));
    const row = html("tr", { class: "row", tabindex: -1 }, cells);
    const opener = $("a.opener", row);
    if (opener) {
      row.classList.add("opens");
      row.onclick = (event) => event.target.closest("a, button, code") || opener.click();
    }
    const heading = !state.order && list.headingOf?.(item);
    if (!heading || (place > 0 && heading === list.headingOf(sorted[place - 1]))) return [row];
    return [html("tr", { class: "heading" }, html("td", { colspan: cells.length }, html("b", {}, heading.title), " ", heading.advice)), row];
  }

  /** The button that is pressed goes, so the keyboard's focus moves on to the first new row. */
  function drawMore() {
    const first = drawn;
    drawUpTo(drawn + 5 * ROWS_AT_ONCE);
    focusRow($$(".row", body)[first]);
  }

  function drawUpTo(most) {
    const end = Math.min(most, sorted.length);
    body.append(...sorted.slice(drawn, end).flatMap((item, offset) => rowsOf(item, drawn + offset)));
    [drawn, state.drawn] = [end, most];
    const rest = sorted.length - drawn;
    ending.replaceChildren(rest ? html("button", { onclick: drawMore }, `Show more (${rest} left)`) : list.empty());
    ending.hidden = !rest && sorted.length > 0;
  }

  function draw(most) {
    const { title, sign } = state.order ?? {};
    const by = list.columns.find((column) => column.title === title);
    sorted = items;
    if (by) {
      const keyed = items.map((item) => [by.key(item), item]);
      sorted = keyed.sort((x, y) => sign * compare(x[0], y[0])).map(([, item]) => item);
    }
    list.columns.forEach((column, place) => {
      heads[place].ariaSort = column === by ? (sign > 0 ? "ascending" : "descending") : null;
    });
    body.replaceChildren();
    drawn = 0;
    drawUpTo(most);
  }

  const heads = list.columns.map(({ title, key, descending, className, width, hint }) => {
    const onclick = () => {
      state.order = { title, sign: state.order?.title === title ? -state.order.sign : descending ? -1 : 1 };
      draw(ROWS_AT_ONCE);
      onSort();
    };
    const attributes = { class: className, style: width && `width: ${width}`, title: hint };
    return html("th", attributes, key ? html("button", { onclick }, title) : title);
  });
  draw(state.drawn ?? ROWS_AT_ONCE);
  return [html("table", { class: "rows" }, html("thead", {}, html("tr", {}, heads)), body), ending];
}

const focusRow = (row) => ($("a.opener", row) ?? row).focus();

function stepRow(step) {
  const rows = $$("#list .row");
  const at = document.activeElement.closest(".row");
  const place = at ? rows.indexOf(at) + step : 0;
  if (rows[place]) focusRow(rows[place]);
  else if (place === rows.length) $("#list .ending:not([hidden]) button")?.click();
}
