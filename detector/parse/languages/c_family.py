"""The grammars of C and its descendants."""

from dataclasses import replace

from detector.parse.languages.readers import Grammar, Nodes, Spellings

_THIS = ("this .", "")

_C_NODES = Nodes(
    strings="string_literal char_literal",
    ignored="preproc_include preproc_def type_qualifier storage_class_specifier",
    functions="function_definition",
    titles="function_declarator>identifier",
    blocks="compound_statement",
    declarations="declaration field_declaration type_definition",
    assignments="assignment_expression init_declarator",
    increments="update_expression",
    operations="binary_expression",
    prefixes="unary_expression pointer_expression",
    brackets="parenthesized_expression",
    calls="call_expression",
    branches="if_statement",
    alternatives="else_clause",
    loops="for_statement while_statement do_statement",
)
C = Grammar("tree_sitter_c", _C_NODES, Spellings(synonyms="NULL null"), macros=True)
CPP = Grammar(
    "tree_sitter_cpp",
    replace(
        _C_NODES,
        strings=f"{_C_NODES.strings} raw_string_literal",
        ignored=f"{_C_NODES.ignored} using_declaration access_specifier",
        titles="function_declarator>identifier|field_identifier qualified_identifier>identifier",
        hooks="base_class_clause 'virtual'",
        declarations=f"{_C_NODES.declarations} alias_declaration",
        brackets="parenthesized_expression condition_clause",
        calls="call_expression new_expression",
        loops=f"{_C_NODES.loops} for_range_loop",
    ),
    Spellings(
        synonyms="NULL null nullptr null not ! and && or ||",
        idioms=((". at (", "["), ("std ::", ""), ("this ->", "")),
        called="begin end swap",
    ),
    # CUDA's kernels and their launches.
    dialects=((r"__(?:global|device|host|shared|constant)__", "extern"), (r"<<<[^<>;]*>>>", "")),
    macros=True,
)
JAVA = Grammar(
    "tree_sitter_java",
    Nodes(
        strings="string_literal character_literal",
        ignored="import_declaration package_declaration modifiers throws lambda_expression>'->'",
        wrappers="modifiers",
        functions="method_declaration constructor_declaration",
        titles="method_declaration|constructor_declaration>identifier",
        hooks="annotation marker_annotation superclass super_interfaces"
        " object_creation_expression>class_body",
        blocks="block constructor_body",
        declarations="local_variable_declaration field_declaration constant_declaration",
        assignments="assignment_expression variable_declarator",
        increments="update_expression",
        operations="binary_expression",
        prefixes="unary_expression",
        brackets="parenthesized_expression",
        calls="method_invocation object_creation_expression",
        branches="if_statement",
        alternatives="'else'",
        loops="for_statement enhanced_for_statement while_statement do_statement",
    ),
    Spellings(
        idioms=(_THIS,),
        called="toString equals hashCode",
        reflection="getMethod getDeclaredMethod getField getDeclaredField",
    ),
)
CSHARP = Grammar(
    "tree_sitter_c_sharp",
    Nodes(
        strings="string_literal character_literal verbatim_string_literal raw_string_literal"
        " interpolated_string_expression",
        ignored="using_directive modifier file_scoped_namespace_declaration",
        functions="method_declaration constructor_declaration local_function_statement",
        titles="method_declaration|constructor_declaration|local_function_statement>identifier",
        arrows="arrow_expression_clause|lambda_expression>'=>'",
        hooks="attribute_list base_list",
        blocks="block",
        declarations="variable_declaration",
        assignments="assignment_expression variable_declarator",
        increments="postfix_unary_expression prefix_unary_expression",
        operations="binary_expression",
        prefixes="prefix_unary_expression",
        brackets="parenthesized_expression",
        calls="invocation_expression object_creation_expression",
        branches="if_statement",
        alternatives="'else'",
        loops="for_statement foreach_statement while_statement do_statement",
    ),
    Spellings(
        idioms=(_THIS,),
        entries="Main",
        called="ToString Equals GetHashCode GetEnumerator",
        reflection="GetMethod GetField",
    ),
)
GO = Grammar(
    "tree_sitter_go",
    Nodes(
        names="label_name",
        strings="interpreted_string_literal raw_string_literal rune_literal",
        ignored="import_declaration package_clause",
        functions="function_declaration method_declaration",
        titles="function_declaration>identifier method_declaration>field_identifier",
        hooks="method_declaration>'func'",  # any method may be an interface's
        blocks="block",
        declarations="var_declaration const_declaration short_var_declaration",
        assignments="assignment_statement short_var_declaration var_spec const_spec",
        increments="inc_statement dec_statement",
        operations="binary_expression",
        prefixes="unary_expression",
        brackets="parenthesized_expression",
        calls="call_expression",
        branches="if_statement",
        alternatives="'else'",
        loops="for_statement",
    ),
    Spellings(synonyms=":= = nil null", ranges=("= range",), called="init Test* Benchmark*"),
)
RUST = Grammar(
    "tree_sitter_rust",
    Nodes(
        strings="string_literal char_literal raw_string_literal",
        ignored="use_declaration visibility_modifier mutable_specifier attribute_item 'return'",
        functions="function_item",
        titles="function_item>identifier",
        hooks="attribute_item visibility_modifier impl_item>'for'",
        blocks="block",
        declarations="let_declaration const_item static_item",
        assignments="assignment_expression compound_assignment_expr let_declaration const_item"
        " static_item",
        operations="binary_expression",
        prefixes="unary_expression reference_expression",
        brackets="parenthesized_expression",
        calls="call_expression macro_invocation",
        branches="if_expression",
        alternatives="else_clause",
        loops="for_expression while_expression",
    ),
    Spellings(ranges=("# ..", "# ..=")),
    # "Sum {total:5}!" uses a variable, as "Sum ", total, "!" does.
    dialects=(
        (
            r"""\{(?<!\{\{)[a-z_]\w*+(?P<only>(?::[^{}"\n]{0,9})?\})(?=[^"\n]{0,200}+"\s?[,)])""",
            ' ,"',
        ),
        (r"""\{(?=[a-z_]\w*+ ,")""", '",'),
    ),
)
KOTLIN = Grammar(
    "tree_sitter_kotlin",
    Nodes(
        strings="string_literal multiline_string_literal character_literal",
        ignored="import package_header modifiers",
        wrappers="modifiers",
        functions="function_declaration",
        titles="function_declaration>identifier",
        arrows="function_body>'='",
        hooks="annotation delegation_specifiers 'operator'",
        blocks="block",
        declarations="property_declaration",
        assignments="assignment property_declaration",
        increments="unary_expression",
        operations="binary_expression",
        prefixes="unary_expression",
        brackets="parenthesized_expression",
        calls="call_expression",
        branches="if_expression",
        alternatives="'else'",
        loops="for_statement while_statement do_while_statement",
        openers="if_expression|for_statement|while_statement>')'",
    ),
    Spellings(
        idioms=(_THIS,), ranges=("# until", "# ..", "# ..<"), called="toString equals hashCode"
    ),
    dialects=((r"\$([A-Za-z_]\w*+)", r"${\1}"),),  # the parser takes "$total" for plain text
)
SCALA = Grammar(
    "tree_sitter_scala",
    Nodes(
        strings="string interpolated_string character_literal",
        ignored="import_declaration package_clause modifiers 'return' function_definition>'='",
        functions="function_definition",
        titles="function_definition>identifier",
        arrows="function_definition>'='",
        hooks="annotation extends_clause",
        blocks="block indented_block",
        declarations="val_definition var_definition",
        assignments="assignment_expression val_definition var_definition infix_expression",
        operations="infix_expression",
        prefixes="prefix_expression",
        brackets="parenthesized_expression",
        calls="call_expression",
        branches="if_expression",
        alternatives="'else'",
        loops="for_expression while_expression do_while_expression",
        openers="if_expression|while_expression>parenthesized_expression for_expression>')' 'then'",
    ),
    Spellings(
        idioms=(_THIS,),
        ranges=("<- # until", "<- # to"),
        called="toString equals hashCode apply unapply",
    ),
)
SWIFT = Grammar(
    "tree_sitter_swift",
    Nodes(
        strings="line_string_literal multi_line_string_literal raw_string_literal",
        ignored="import_declaration modifiers type_annotation 'return'",
        wrappers="modifiers",
        functions="function_declaration init_declaration",
        titles="function_declaration>simple_identifier",
        hooks="attribute inheritance_specifier",
        blocks="statements",
        declarations="property_declaration",
        assignments="assignment property_declaration",
        operations="additive_expression multiplicative_expression comparison_expression"
        " equality_expression infix_expression",
        prefixes="prefix_expression",
        brackets="tuple_expression",
        calls="call_expression",
        branches="if_statement",
        alternatives="else",
        loops="for_statement while_statement repeat_while_statement",
    ),
    Spellings(synonyms="nil null", idioms=(("self .", ""),), ranges=("# ..<", "# ...")),
)
