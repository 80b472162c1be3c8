"""Every language is one row."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Grammar:
    """A tree-sitter wheel, and the kinds of node that play each part in the canonical form.

    Kinds are separated by spaces. Most grammars name things alike, so a row states only where
    it differs. A kind that a grammar lacks is ignored, and switches that rewrite off.
    """

    module: str
    entry: str = "language"
    names: str = ""  # besides every kind that ends in "identifier"
    strings: str = "string string_literal char_literal character_literal raw_string_literal"
    ignored: str = "import_declaration import_statement"  # says nothing about authorship
    functions: str = "function_definition function_declaration method_declaration"
    blocks: str = "block compound_statement statement_block"
    declarations: str = ""
    assignments: str = "assignment assignment_expression"
    increments: str = "update_expression"
    operations: str = "binary_expression"
    prefixes: str = "unary_expression"  # !x and *p
    brackets: str = "parenthesized_expression"
    calls: str = "call call_expression"
    branches: str = "if_statement if_expression"
    loops: str = "for_statement while_statement do_statement"
    macros: bool = False  # has #define


@dataclass(frozen=True)
class Language:
    name: str
    extensions: str  # lower case, separated by spaces; languages may share one
    reader: Grammar | str  # a grammar, or the alias of a Pygments lexer
    ignores_case: bool = False


_C = {
    "strings": "string_literal char_literal raw_string_literal system_lib_string",
    "ignored": "preproc_include using_declaration access_specifier type_qualifier"
    " storage_class_specifier",
    "declarations": "declaration field_declaration type_definition alias_declaration",
    "assignments": "assignment_expression init_declarator",
    "prefixes": "unary_expression pointer_expression",
    "brackets": "parenthesized_expression condition_clause",
    "loops": "for_statement while_statement do_statement for_range_loop",
}
_JAVASCRIPT = {
    "names": "shorthand_property_identifier_pattern",
    "strings": "string template_string regex",
    "ignored": "import_statement accessibility_modifier type_annotation export",
    "functions": "function_declaration method_definition generator_function_declaration",
    "declarations": "lexical_declaration variable_declaration",
    "assignments": "assignment_expression augmented_assignment_expression variable_declarator",
    "calls": "call_expression new_expression",
    "loops": "for_statement for_in_statement while_statement do_statement",
}

_ROWS = (
    Language(
        "python",
        ".py .pyw",
        Grammar(
            "tree_sitter_python",
            ignored="import_statement import_from_statement future_import_statement"
            " pass_statement line_continuation type ->",
            assignments="assignment augmented_assignment",
            operations="binary_operator comparison_operator",
            prefixes="not_operator",
        ),
    ),
    Language(
        "java",
        ".java",
        Grammar(
            "tree_sitter_java",
            ignored="import_declaration package_declaration modifiers throws",
            functions="method_declaration constructor_declaration",
            blocks="block constructor_body",
            declarations="local_variable_declaration field_declaration constant_declaration",
            assignments="assignment_expression variable_declarator",
            calls="method_invocation object_creation_expression",
            loops="for_statement enhanced_for_statement while_statement do_statement",
        ),
    ),
    Language("c", ".c .h", Grammar("tree_sitter_c", "language", macros=True, **_C)),
    Language(
        "cpp",
        ".cpp .cc .cxx .c++ .h .hpp .hh .hxx .tpp .ino .cu",
        Grammar("tree_sitter_cpp", "language", macros=True, **_C),
    ),
    Language("csharp", ".cs", Grammar("tree_sitter_c_sharp")),
    Language("javascript", ".js .mjs .cjs .jsx", Grammar("tree_sitter_javascript")),
    Language("typescript", ".ts .mts .cts", Grammar("tree_sitter_typescript", "language_typescript")),
    Language("tsx", ".tsx", Grammar("tree_sitter_typescript", "language_tsx")),
    Language("go", ".go", Grammar("tree_sitter_go")),
    Language("rust", ".rs", Grammar("tree_sitter_rust")),
    Language("kotlin", ".kt .kts", Grammar("tree_sitter_kotlin")),
    Language("scala", ".scala .sc", Grammar("tree_sitter_scala")),
    Language("ruby", ".rb", Grammar("tree_sitter_ruby")),
    Language("php", ".php", Grammar("tree_sitter_php", "language_php")),
    Language("haskell", ".hs", Grammar("tree_sitter_haskell")),
    Language("bash", ".sh .bash", Grammar("tree_sitter_bash")),
    Language("swift", ".swift", Grammar("tree_sitter_swift")),
    Language("matlab", ".m", Grammar("tree_sitter_matlab")),
    Language("objective-c", ".m .mm .h", "objective-c"),
    Language("ocaml", ".ml .mli", "ocaml"),
    Language("sql", ".sql", "sql", ignores_case=True),
    Language("r", ".r", "r"),
    Language("scheme", ".scm .ss .rkt", "racket"),
    Language("prolog", ".pl .pro", "prolog"),
    Language("perl", ".pl .pm", "perl"),
    Language("pascal", ".pas .pp .dpr", "delphi", ignores_case=True),
    Language("assembly", ".s .asm", "gas", ignores_case=True),
    Language("verilog", ".v .sv", "systemverilog"),
    Language("vhdl", ".vhd .vhdl", "vhdl", ignores_case=True),
    Language("html", ".html .htm", "html"),
    Language("css", ".css", "css"),
)

LANGUAGES = {row.name: row for row in _ROWS}
