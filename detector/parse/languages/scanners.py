"""Languages that a few patterns read. Pygments knows one dialect of each, and is slower."""

from detector.parse.languages.readers import Scanner

_BLOCK_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)"
_DOUBLE = r""""(?:[^"\\\n]|\\.)*+"?"""
_SINGLE = r"""'(?:[^'\\\n]|\\.|'')*+'?"""
_NUMBER = r"\.?\d[\w.]*+"


def _any_of(words: str) -> str:
    """Return a pattern that matches any of the space-separated words."""
    return rf"(?:{'|'.join(words.split())})\b"


_SQL_WORDS = _any_of(
    "select from where and or not null is in as on by join inner outer left right full cross"
    " natural using group order having limit offset fetch top distinct all any some exists between"
    " like ilike case when then else end union intersect except minus with recursive asc desc over"
    " partition insert into values update set delete create alter drop table view index trigger"
    " procedure function returns return begin declare if while loop for each before after primary"
    " foreign key references constraint check default unique cascade add column replace commit"
    " rollback grant revoke use go show describe print true false auto_increment int integer bigint"
    " smallint decimal numeric float real double char varchar varchar2 nvarchar boolean"
)
_SQL_FUNCTIONS = _any_of(
    "count sum avg min max round abs cast coalesce ifnull isnull nvl nullif concat substr substring"
    " upper lower length trim extract datediff rank dense_rank row_number lag lead group_concat"
)
SQL = Scanner(
    "queries",
    (
        # A # begins a comment in MySQL, and the name of a temporary table in SQL Server.
        ("name", r"(?=\#)(?:(?<=from )|(?<=into )|(?<=join )|(?<=table )|(?<=update ))\#++\w++"),
        ("comment", rf"(?:--|\#).*|{_BLOCK_COMMENT}|^rem\b.*"),
        ("string", rf"'\\'(?!\w)|{_SINGLE}"),
        ("skip", r"n(?=')"),
        ("keyword", rf"{_SQL_WORDS}|{_SQL_FUNCTIONS}(?=\s{{0,9}}\()"),
        ("number", _NUMBER),
        ("name", r"""[\w@$]++|`[^`\n]++`|"[^"\n]*+"|\[[^\W\d][^][\n]*+\]"""),
        ("symbol", r"<>|[<>!:]=|\|\||::|\S"),
    ),
    synonyms="!= <>",
)
ASSEMBLY = Scanner(
    "instructions",
    (
        # What begins a comment for one assembler marks a number or a symbol for another.
        (
            "skip",
            r"\#(?:(?<=[,\[]\#)|(?<=,\s\#))(?=\S)|\#(?=[-$%]?\d++[a-f\d]*+[ \t]*+(?:[;@,]|//|$))",
        ),
        ("name", r"(?:^|(?<=,)|(?<=, )|(?<=\w)|(?<=  )(?=@\w++[ \t]*+(?://|$)))@++\w++"),
        ("comment", rf"(?:[;\#@]|//).*|{_BLOCK_COMMENT}"),
        ("string", rf"{_DOUBLE}|{_SINGLE}"),
        ("number", r"\$?-?\d\w*+(?<!\$\d)(?<!\$\d\d)"),
        ("name", r"[\w.$%]++"),
        ("symbol", r"\S"),
    ),
)
STYLES = Scanner(
    "rules",
    (
        ("string", rf"""{_DOUBLE}|{_SINGLE}|(?<=url\()[^()'"\s]++"""),
        ("comment", rf"//.*|{_BLOCK_COMMENT}"),
        ("number", r"\#[\da-f]{3,8}\b(?!\s{0,9}\{)|-?\.?\d[\w.%]*+"),
        ("keyword", "@" + _any_of("media import use mixin include extend keyframes font-face if")),
        ("name", r"(?:[.\#$@%&]|--|(?<=@mixin )|(?<=@include )|(?<=@keyframes ))[\w-]++"),
        ("keyword", r"[\w-]++"),
        ("symbol", r"::?|\S"),
    ),
    synonyms=":: :",
)
RULES = Scanner(  # of Lex and Yacc
    "lines",
    (
        ("comment", rf"(?<!\S)(?://.*|{_BLOCK_COMMENT})"),
        ("string", rf"{_DOUBLE}|'(?:\\.|.)'|\\.|\[(?:[^]\\\n]|\\.)*+\]?"),
        ("keyword", r"%[\w%-]++|return\b"),
        ("number", _NUMBER),
        ("name", r"\w++"),
        ("symbol", r"\S"),
    ),
)

_BRACED = r"\{(?:[^{}]|\{[^{}]*+\})*+\}"
_VALUE = r""""[^"]{0,5000}+"|'[^']{0,5000}+\'"""
_EXPRESSION = Scanner(
    "lines",
    (
        ("skip", "[\"'`]"),
        ("keyword", _any_of("if else elif for in of each as end endif endfor block endblock")),
        ("number", _NUMBER),
        ("name", r"[\w$]++(?:-[\w$]++)*+"),
        ("symbol", r"\S"),
    ),
)


def _markup_scanner(chosen_tags: str) -> Scanner:
    """Return a scanner of HTML or XML that takes the tags that fit `chosen_tags` for names."""
    tag = Scanner(
        "lines",
        (
            (_EXPRESSION, rf"{_VALUE}|{_BRACED}|(?<==)[^\s>]++"),
            ("name", rf"(?:(?<=<)|(?<=</))(?-i:{chosen_tags})"),
            ("name", r"(?:class|bind):[\w-]++"),  # Svelte's
            ("skip", r"v-bind|v-on|[:@]|/(?=>)"),
            ("keyword", r"\w[\w:.-]*+"),
            ("symbol", r"</?|\S"),
        ),
    )
    comments = r"<!--(?s:.*?)(?:-->|\Z)|\{\#\s[^{]*?\#\}|\{\{![^{}]*+\}\}|<%\#[^%]*+%>"
    return Scanner(
        "tags",
        (
            ("comment", rf"{comments}|<%--(?s:.*?)(?:--%>|\Z)"),
            (tag, rf"<[/!?%]?[\w@](?:{_VALUE}|{_BRACED}|[^<>])*+>?"),
            (_EXPRESSION, _BRACED),
            ("string", r".[^<{]*+"),
        ),
    )


PAGE = _markup_scanner(r"[a-z]++-[\w-]++")
COMPONENT = _markup_scanner(r"[a-z]++-[\w-]++|[A-Z]\w*+")
XML = _markup_scanner("(?!)")
