"""Which stretch of a file is in which language: pages, templates, and Lex and Yacc."""

import re
from collections.abc import Iterable, Iterator

from detector.model.submissions import Stretch
from detector.parse.languages import language_row
from detector.parse.languages.naming import language_called

_DELIMITER = ""  # as a language: <% and %> belong to none
_COMMENT = r"<!--.*?(?:-->|\Z)|<%--.*?(?:--%>|\Z)"
_SCRIPT = re.compile(
    rf"{_COMMENT}|<(?P<tag>script|style)\b(?P<attributes>[^<>]*+)>(?P<code>.*?)(?:</(?P=tag)|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_DIALECT = re.compile(r"""(?<![\w-])(?:lang|type)=["']?(?:\w++/)?([\w-]++)""")
_TEMPLATE_TAG = re.compile(rf"{_COMMENT}|<%(?![#@])[-=!_]?(?P<code>.*?)(?:[-_]?%>|\Z)", re.DOTALL)
_PHP = re.compile(
    r"""<\?(?:php\b|=|\s)(?:[^?"'/\#]++|"(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?"""
    r"|/\*.*?(?:\*/|\Z)|(?://|\#)(?:[^\n?]++|\?(?!>))*+|/|\?(?!>))*+(?:\?>)?",
    re.DOTALL | re.IGNORECASE,
)
_QUOTED = r"""/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:\\.|[^\n])'"""
_IN_RULES = re.compile(
    rf"{_QUOTED}|\\.|\[[^]\n]*+\]?|\{{[\w,]++\}}|(?P<opener>%?\{{|^%%)", re.DOTALL | re.MULTILINE
)
_IN_ACTION = re.compile(rf"{_QUOTED}|//[^\n]*+|(?P<brace>[{{}}])", re.DOTALL)


def _script_and_style_stretches(text: str, language: str) -> Iterator[Stretch]:
    """Yield the content of a page's <script> and <style> elements; `language` is the scripts'."""
    for found in _SCRIPT.finditer(text):
        if found["tag"]:
            stated = _DIALECT.search(found["attributes"])
            dialect = stated[1].lower() if stated else "module"
            if found["tag"].lower() == "style":
                yield Stretch(*found.span("code"), "css")
            elif own := language if dialect in ("module", "babel") else language_called(dialect):
                yield Stretch(*found.span("code"), own)  # what is left is data, or a template


def _template_tag_stretches(text: str, language: str) -> Iterator[Stretch]:
    """Yield the code in each <% %> tag of a template, and its two delimiters, as stretches."""
    for found in _TEMPLATE_TAG.finditer(text):
        if found["code"] is not None:
            end = found.start("code") + len(found["code"].rstrip())
            yield Stretch(found.start(), found.start("code"), _DELIMITER)
            yield Stretch(found.start("code"), end, language)
            yield Stretch(end, found.end(), _DELIMITER)


def _action_stretches(text: str, language: str) -> Iterator[Stretch]:
    """Yield the code in a Lex or Yacc file: in %{ %}, in braces, and after the second %%."""
    done = sections = 0
    while found := _IN_RULES.search(text, done):
        start = done = found.end()
        if found["opener"] == "%%":
            sections += 1
            done = len(text) if sections == 2 else done
        elif found["opener"] == "%{":
            done = end if (end := text.find("%}", start)) >= 0 else len(text)
        elif found["opener"]:
            start, done, depth = found.start(), len(text), 0
            for inner in _IN_ACTION.finditer(text, start):
                depth += {"{": 1, "}": -1}.get(inner["brace"], 0)
                if not depth:
                    done = inner.end()
                    break
        yield Stretch(start, done, language)


def _overlay(inner: Iterable[Stretch], outer: Iterable[Stretch]) -> list[Stretch]:
    """Return in order the `inner` stretches, and the parts of the `outer` ones that they leave.

    Both must be in order, and the outer ones must cover the whole text. Empty ones are dropped.
    """
    waiting = [stretch for stretch in inner if stretch.start < stretch.end][::-1]
    found, done = list[Stretch](), 0
    for whole in outer:
        while waiting and waiting[-1].start < whole.end:
            found += Stretch(done, waiting[-1].start, whole.language), waiting[-1]
            done = waiting.pop().end
        found.append(Stretch(done, whole.end, whole.language))
        done = max(done, whole.end)
    return [stretch for stretch in found if stretch.start < stretch.end]


def stretches_of(text: str, language: str) -> tuple[Stretch, ...] | None:
    """Return a file's text cut into stretches by language, such as a page's HTML and scripts.

    Return None if files in `language` never hold another.
    """
    holds = language_row(language).holds
    if holds is None:
        return None
    way, held = holds
    host = "html" if way == "page" else language
    whole = [Stretch(0, len(text), host)]
    if way == "actions":
        return tuple(_overlay(_action_stretches(text, held), whole))
    if way == "scripts":
        return tuple(_overlay(_script_and_style_stretches(text, held), whole))
    if way == "page":
        code = [Stretch(*found.span(), held) for found in _PHP.finditer(text)]
    else:
        code = list(_template_tag_stretches(text, held))
    # A template's code runs first, so that to the page it is blank.
    blanked = "".join(
        text[one.start : one.end] if one.language == host else " " * (one.end - one.start)
        for one in _overlay(code, whole)
    )
    page = _overlay(_script_and_style_stretches(blanked, "javascript"), whole)
    return tuple(one for one in _overlay(code, page) if one.language != _DELIMITER)
