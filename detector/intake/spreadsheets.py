"""Tables as spreadsheets and people save them."""

import csv
import io
import re
from dataclasses import dataclass

from detector.errors import UnreadableError
from detector.parse.text.decoding import decode, is_binary

_DELIMITERS = "\t;,|，"  # a tie goes to the first: names hold commas more often than tabs


@dataclass(frozen=True, slots=True)
class Row:
    """One row of a table, with the number of its line in the file."""

    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        """Return the cell in a column, or "" if the row has no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def headings(self) -> list[str]:
        """Return the cells as column names: "Full Name" and "full_name" are both "fullname"."""
        return [re.sub(r"[\W_]", "", cell.casefold()) for cell in self.cells]


def read_table(data: bytes) -> list[Row]:
    """Return a table's rows that are not empty, split at the delimiter that most of them hold."""
    text = decode(data)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # a cell may hold a whole answer
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")) or is_binary(text):
        raise UnreadableError("is not a text file; save it as CSV")
    try:
        tables = [_split_rows(text, delimiter) for delimiter in _DELIMITERS if delimiter in text]
        tables = tables or [_split_rows(text, ",")]
    except csv.Error as error:
        raise UnreadableError(f"is not valid CSV: {error}") from error
    return max(tables, key=lambda rows: sum(len(row.cells) > 1 for row in rows))


def _split_rows(text: str, delimiter: str) -> list[Row]:
    """Return the rows of CSV text with this delimiter, without the empty ones."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = (Row(reader.line_num, tuple(map(str.strip, cells))) for cells in reader)
    return [row for row in rows if any(row.cells)]
