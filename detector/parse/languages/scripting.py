"""The grammars of scripting and functional languages."""

from dataclasses import replace

from detector.parse.languages.readers import NO_TRAILING_SPACES, OWN, Grammar, Nodes, Spellings

_WORDY_LOGIC = "not ! and && or ||"

PYTHON = Grammar(
    "tree_sitter_python",
    Nodes(
        strings="string",
        ignored="import_statement import_from_statement future_import_statement pass_statement"
        " line_continuation type",
        wrappers="'is not' 'not in'",
        functions="function_definition",
        titles="function_definition>identifier",
        lambdas="assignment>lambda",
        arrows="lambda>':'",
        hooks="decorator class_definition>argument_list",
        blocks="block",
        assignments="assignment augmented_assignment",
        operations="binary_operator comparison_operator",
        prefixes="unary_operator",
        brackets="parenthesized_expression tuple tuple_pattern",
        calls="call",
        branches="if_statement elif_clause",
        alternatives="elif_clause else_clause",
        loops="for_statement while_statement",
    ),
    Spellings(
        synonyms=f"{_WORDY_LOGIC} True true False false None null is == xrange range",
        idioms=(("list (", ""),),
        ranges=("range ( # _", "range ("),
        called="__* test*",
        reflection="globals locals vars eval exec getattr setattr __dict__",
    ),
)
_JAVASCRIPT_NODES = Nodes(
    names="shorthand_property_identifier_pattern",
    strings="string template_string regex",
    texts="jsx_text",
    ignored="import_statement 'export' export_statement>'default' 'function' formal_parameters>'('",
    functions="function_declaration method_definition generator_function_declaration",
    titles="function_declaration|generator_function_declaration>identifier"
    " method_definition>property_identifier",
    lambdas="variable_declarator|assignment_expression|pair|field_definition"
    ">arrow_function|function_expression",
    arrows="'=>'",
    hooks="'export' decorator class_heritage object>pair|method_definition"
    " assignment_expression>member_expression",
    blocks="statement_block",
    declarations="lexical_declaration variable_declaration",
    assignments="assignment_expression augmented_assignment_expression variable_declarator",
    increments="update_expression",
    operations="binary_expression",
    prefixes="unary_expression",
    brackets="parenthesized_expression",
    calls="call_expression new_expression await_expression",
    branches="if_statement",
    alternatives="else_clause",
    loops="for_statement for_in_statement while_statement do_statement",
)
JAVASCRIPT = Grammar(
    "tree_sitter_javascript",
    _JAVASCRIPT_NODES,
    Spellings(
        synonyms="=== == !== != undefined null",
        idioms=(("this .", ""),),
        called="constructor toString valueOf toJSON setup draw preload mouse* key*",  # p5.js too
        reflection="eval globalThis",
    ),
)
TSX = replace(
    JAVASCRIPT,
    module="tree_sitter_typescript",
    entry="language_tsx",
    nodes=replace(
        _JAVASCRIPT_NODES,
        ignored=f"{_JAVASCRIPT_NODES.ignored} accessibility_modifier type_annotation",
        lambdas=_JAVASCRIPT_NODES.lambdas.replace("field_definition", "public_field_definition"),
        arrows="arrow_function>'=>'",
    ),
)
TYPESCRIPT = replace(TSX, entry="language_typescript", nodes=replace(TSX.nodes, texts=""))
RUBY = Grammar(
    "tree_sitter_ruby",
    Nodes(
        names="constant instance_variable class_variable global_variable simple_symbol"
        " hash_key_symbol",
        shared="instance_variable class_variable global_variable",
        strings="string",
        ignored="'return'",
        wrappers="in",
        functions="method singleton_method",
        titles="method|singleton_method>identifier",
        hooks="superclass",
        blocks="body_statement then else do block_body",
        assignments="assignment operator_assignment",
        operations="binary",
        prefixes="unary",
        brackets="parenthesized_statements",
        calls="call",
        branches="if unless elsif",
        alternatives="else elsif",
        loops="while until for",
    ),
    Spellings(
        synonyms=f"{_WORDY_LOGIC} unless ! until ! nil null",
        ranges=("# ..", "# ..."),
        called="initialize to_s each method_missing test*",
        reflection="eval send binding instance_variable_set",
    ),
    returns_last=True,
)
PHP = Grammar(
    "tree_sitter_php",
    Nodes(
        names="name",
        strings="string encapsed_string heredoc nowdoc",
        ignored="namespace_use_declaration visibility_modifier php_tag php_end_tag '$'",
        functions="function_definition method_declaration",
        titles="function_definition|method_declaration>name",
        hooks="attribute_list base_clause class_interface_clause",
        blocks="compound_statement colon_block",
        assignments="assignment_expression augmented_assignment_expression",
        increments="update_expression",
        operations="binary_expression",
        prefixes="unary_op_expression",
        brackets="parenthesized_expression",
        calls="function_call_expression member_call_expression scoped_call_expression"
        " object_creation_expression",
        branches="if_statement else_if_clause",
        alternatives="else_clause else_if_clause",
        loops="for_statement foreach_statement while_statement do_statement",
    ),
    Spellings(
        synonyms="=== == !== != <> != and && or ||",
        called="__*",
        reflection="eval compact extract globals call_user_func include require",
    ),
    entry="language_php",
)
LUA = Grammar(
    "tree_sitter_lua",
    Nodes(
        strings="string",
        wrappers="expression_list variable_list",
        functions="function_declaration",
        titles="function_declaration>identifier",
        lambdas="assignment_statement|field>function_definition",
        hooks="table_constructor>field assignment_statement>dot_index_expression",
        blocks="block",
        declarations="variable_declaration",
        assignments="assignment_statement",
        operations="binary_expression",
        prefixes="unary_expression",
        brackets="parenthesized_expression",
        calls="function_call",
        branches="if_statement elseif_statement",
        alternatives="else_statement elseif_statement",
        loops="for_statement while_statement repeat_statement",
    ),
    Spellings(synonyms=f"{_WORDY_LOGIC} ~= != nil null", ranges=("= #",), reflection="_G load"),
)
BASH = Grammar(
    "tree_sitter_bash",
    Nodes(
        names="word variable_name",
        strings="string raw_string",
        ignored="""'$' '${' '"' '$((' '$(' '`'""",
        wrappers="command_name",
        functions="function_definition",
        titles="function_definition>word",
        hooks="declaration_command>'export'",
        blocks="function_definition>compound_statement do_group",
        declarations="declaration_command",
        assignments="variable_assignment binary_expression",
        increments="postfix_expression unary_expression",
        operations="binary_expression",
        brackets="parenthesized_expression test_command compound_statement arithmetic_expansion"
        " command_substitution",
        calls="command",
        branches="if_statement elif_clause",
        alternatives="else_clause elif_clause",
        loops="for_statement c_style_for_statement while_statement",
        openers="'then'",
    ),
    Spellings(
        synonyms="-lt < -gt > -le <= -ge >= -eq == -ne != until !", reflection="eval trap source"
    ),
)
MATLAB = Grammar(
    "tree_sitter_matlab",
    Nodes(
        names="command_name command_argument",
        strings="string",
        ignored="line_continuation",
        functions="function_definition",
        titles="function_definition>identifier",
        hooks="superclasses",
        blocks="block",
        assignments="assignment",
        operations="binary_operator comparison_operator",
        prefixes="unary_operator",
        brackets="parenthesis",
        calls="function_call command",
        branches="if_statement elseif_clause",
        alternatives="else_clause elseif_clause",
        loops="for_statement while_statement",
    ),
    Spellings(synonyms="~ ! ~= != : ..", ranges=("= # ..",), reflection="eval evalin feval save"),
    # Octave's own spellings. Within a string or a comment they change nothing that counts.
    dialects=(
        (r"\bend(?:if|for|while|switch|function|_try_catch)\b", "end"),
        ("#", "%"),
        ("!", "~"),
        (r"\b(\w{1,63}) ?([-+*/])=", r"\1=\1\2"),
        (r"\b(\w{1,63})([-+])\2(?=[; \n])", r"\1=\1\g<2>1"),
    ),
)
R = Grammar(
    OWN,
    Nodes(
        strings="string",
        ignored="'function' 'return' return>'('|')'",
        lambdas="assignment>function",
        blocks="block",
        assignments="assignment",
        operations="operation",
        prefixes="prefix",
        brackets="brackets",
        calls="call",
        branches="if",
        alternatives="'else'",
        loops="for while repeat",
        openers="if|for|while|function>')'",
    ),
    Spellings(
        synonyms="<- = : .. TRUE true T true FALSE false F false NULL null NA null %>% |>",
        ranges=("# ..", "seq_len ("),
        reflection="get assign eval do.call UseMethod glue str_glue",
    ),
    returns_last=True,
)
HASKELL = Grammar(
    "tree_sitter_haskell",
    Nodes(
        names="variable name constructor module_id",
        strings="string char",
        ignored="import header signature 'where' 'let' 'in' 'do' function>'='",
        wrappers="match operator apply>apply",
        functions="function declarations>bind",
        titles="function|bind>variable",
        arrows="function|bind>'='",
        hooks="instance_declarations",
        blocks="local_binds do",
        assignments="local_binds>bind",
        operations="infix",
        prefixes="negation",
        brackets="parens",
        calls="apply",
        branches="conditional",
        alternatives="'else'",
        openers="'then'",
    ),
    Spellings(synonyms="not ! /= != True true False false $ ;"),
    dialects=NO_TRAILING_SPACES,
    is_lazy=True,
)
