"""The text of written work, a paragraph to a line."""

import re
import unicodedata

from detector.errors import UnreadableError

_SENTENCE_ENDS = tuple('.!?:。！？：”"')
_WIDEST_WRAPPED_LINE = 160  # columns
_LEAST_FILL, _LEAST_FILL_AT_A_STOP = 0.6, 0.9  # of a full line, for one that the next continues
_LIST_ITEM = re.compile(
    r"\s*+(#++|[-*•]|\d++[.)、]|\\[a-z]++)\s|\s*+\\(item|begin|end|\w*section)|\u3000"
)
_TABLE_ROW = re.compile(r"^\s*+\||\S[ ]*+\t\s*+\S|\S {3,}+\S.*?\S {3,}+\S")
_TEX_COMMENT = re.compile(r"(?<!\\)%.*")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_WIDE = "[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]"
_SPACE_IN_CHINESE = re.compile(f"(?<={_WIDE}) ++(?={_WIDE})")
_LEAST_ON_A_PAGE = 20  # characters; a scan may carry a page number or the scanner's stamp


def _width_in_columns(line: str) -> int:
    """Return about how many columns a line takes on the screen."""
    return (len(line) + len(line.encode("utf-8", "replace"))) // 2  # a Chinese character is two


def unwrap_paragraphs(text: str) -> str:
    """Return the text with each line break inside a paragraph replaced by one space.

    A line goes on if it is nearly as wide as the text's full lines, and no blank line, list item or
    table follows. Text whose lines are too long to have been wrapped is returned as it is.
    """
    lines = text.split("\n")
    widths = [_width_in_columns(line.rstrip()) for line in lines]
    filled = sorted(width for width in widths if width)
    if not filled or (full := filled[len(filled) * 9 // 10]) > _WIDEST_WRAPPED_LINE:
        return text

    def goes_on(line: str, width: int, following: str) -> bool:
        """Return whether `following` continues the paragraph of `line`, `width` columns wide."""
        needed = _LEAST_FILL
        if line.rstrip().endswith(_SENTENCE_ENDS):
            # Chinese breaks anywhere, so a line with room to spare was ended.
            needed = 1 - 2 / full if width == 2 * len(line.rstrip()) else _LEAST_FILL_AT_A_STOP
        if width < needed * full or not following.strip() or _LIST_ITEM.match(following):
            return False
        return not (_TABLE_ROW.search(line) or _TABLE_ROW.search(following))

    breaks = [" " if on else "\n" for on in map(goes_on, lines, widths, lines[1:])]
    return "".join(line + end for line, end in zip(lines, [*breaks, ""], strict=True))


def read_tex(source: str) -> str:
    """Return LaTeX source with its comments blanked, and a paragraph to a line."""
    return unwrap_paragraphs(_TEX_COMMENT.sub(lambda comment: " " * len(comment[0]), source))


def read_pdf(data: bytes) -> str:
    """Return a PDF's text, a paragraph to a line; raise UnreadableError if it gives none."""
    import pypdfium2  # 20 ms

    try:
        with pypdfium2.PdfDocument(data) as document:
            pages = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError as error:
        cause = "locked with a password" if "password" in str(error).lower() else "damaged"
        raise UnreadableError(f"a PDF that is {cause}; ask for it again") from error
    if max((len("".join(page.split())) for page in pages), default=0) < _LEAST_ON_A_PAGE:
        raise UnreadableError("a scanned PDF, with no text; run OCR on it")
    lines = [line for page in pages for line in page.splitlines() if not line.strip().isdigit()]
    # PDFium joins a word that was hyphenated across two lines, and leaves this mark there.
    text = unwrap_paragraphs("\n".join(lines).replace("\ufffe", "\ufffe\n")).replace("\ufffe ", "")
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _SPACE_IN_CHINESE.sub("", text.replace("\ufffe\n", ""))
