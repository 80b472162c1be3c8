// Paints the rows of a case file's passages, which come lined up, and its appendix.

/** Returns a table row with a line of each side, or with a note on rows that are left out. */
function rowOf(row, isFirst, { places }, regions) {
  if (typeof row === "string") return html("tr", {}, html("td", { colspan: 2, class: "skipped" }, row));
  return html("tr", {}, row.map((characters, side) => {
    if (!characters) return html("td");
    const { sheet } = places[side];
    const [start, end] = characters.map(sheet.unit);
    const line = lineAt(sheet, start);
    const cell = sheet.cellAt[line] > 0 && (sheet.cells.has(line) || isFirst);
    return html("td", {}, cell && cellHeading(sheet, line), paintLine(sheet, line, regions, start, end));
  }));
}

/** Paints one assignment's passages into its articles, and its works into the appendix. */
function paintSection({ pages, works }, number) {
  const worksById = new Map(works.map((work) => [work.id, work]));
  const comparisons = pages.map((page) => comparisonOf(page, [page.a, page.b].map((id, side) => page.drafts[side] ?? worksById.get(id))));

  $$(`article[data-section="${number}"]`).forEach((article, place) => {
    const { regions } = comparisons[place];
    $$(".lined-up", article).forEach((table, excerpt) => {
      const region = regions[table.dataset.match - 1];
      const rows = pages[place].excerpts[excerpt].map((row, n) => rowOf(row, n === 0, region, regions));
      table.append(html("tbody", codeAttributes(region.places[0].sheet), rows));
    });
  });

  $$(`.whole[data-section="${number}"]`).forEach((into, party) => {
    const { id } = works[party];
    const place = pages.findIndex((page) => page.a === id || page.b === id);
    const { sides, regions } = comparisons[place];
    for (const sheet of sides[pages[place].a === id ? 0 : 1]) {
      into.append(html("section", codeAttributes(sheet), fileHeading(sheet), paintLines(sheet, 0, sheet.starts.length, regions)));
    }
  });
}

/** Draws a rule for each tab in prose, which parts a table's cells and may otherwise have no width. */
function separateCells(line) {
  const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  const withTabs = [];
  while (texts.nextNode()) if (texts.currentNode.data.includes("\t")) withTabs.push(texts.currentNode);
  for (const text of withTabs) {
    text.replaceWith(...text.data.split(/(\t)/).map((piece) => (piece === "\t" ? html("span", { class: "tab" }, piece) : piece)));
  }
}

DATA.sections.forEach(paintSection);
for (const line of $$(".prose .line")) {
  line.dir = "auto";
  if (line.textContent.trim().includes("\t")) separateCells(line);
}
