// A sortable table that draws only as many rows as someone asks for.

const ROWS_AT_ONCE = 100;

/**
 * A list has `columns` ({title, width, cell, key, descending, className}), `empty`, and may have
 * `details`, which a row's button opens, with the set of `opened` items. It remembers its order.
 */
function tableOf(list, items) {
  const body = html("tbody");
  const ending = html("p", { class: "ending" });
  let sorted, drawn;

  function rowsOf(item) {
    const cells = list.columns.map((column) => html("td", { class: column.className }, column.cell(item)));
    const row = html("tr", { class: "row" }, cells);
    const opener = $(".opener", row);
    if (!opener) return [row];
    row.classList.add("opens");
    row.onclick = (event) => event.target.closest("a, button, code") || opener.click();
    if (opener.href) return [row];
    const details = html("tr", { class: "opened" });
    const show = () => {
      const isOpen = list.opened.has(item);
      opener.ariaExpanded = isOpen;
      details.hidden = !isOpen;
      details.replaceChildren(isOpen ? html("td", { colspan: cells.length }, list.details(item)) : "");
    };
    opener.onclick = () => {
      if (!list.opened.delete(item)) list.opened.add(item);
      show();
    };
    show();
    return [row, details];
  }

  function drawMore(many) {
    body.append(...sorted.slice(drawn, (drawn += many)).flatMap(rowsOf));
    const rest = sorted.length - drawn;
    const more = html("button", { onclick: () => drawMore(5 * ROWS_AT_ONCE) }, `Show more (${rest} left)`);
    ending.replaceChildren(rest > 0 ? more : list.empty());
    ending.hidden = rest <= 0 && sorted.length > 0;
  }

  function draw() {
    const { by, sign } = list.order ?? {};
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
    drawMore(ROWS_AT_ONCE);
  }

  const heads = list.columns.map((column) => {
    const onclick = () => {
      const first = column.descending ? -1 : 1;
      list.order = { by: column, sign: list.order?.by === column ? -list.order.sign : first };
      draw();
    };
    const attributes = { class: column.className, style: column.width && `width: ${column.width}`, title: column.hint };
    return html("th", attributes, column.key ? html("button", { onclick }, column.title) : column.title);
  });
  draw();
  return [html("table", { class: "rows" }, html("thead", {}, html("tr", {}, heads)), body), ending];
}
