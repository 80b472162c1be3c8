"""Extracting and inlining a Python program's variables and functions."""

import ast
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise

from ..copier import Copier
from .trees import (
    COMPREHENSIONS,
    JUMPS,
    SCOPING,
    after_imports,
    blocks,
    bound,
    contains,
    local_names,
    mentioned,
    replace,
    statements,
    substitute,
    walk,
)

WORTH_A_NAME = (ast.BinOp, ast.BoolOp, ast.Compare, ast.Call)
TIED_TO_SCOPE = (*JUMPS, *SCOPING, ast.NamedExpr, ast.Delete)


def _evaluated_once(node: ast.AST) -> Iterator[ast.expr]:
    """The expressions that a statement is sure to evaluate exactly once, outermost first."""
    if isinstance(node, ast.expr):
        yield node
    match node:
        case ast.If(test=child) | ast.IfExp(test=child) | ast.For(iter=child):
            yield from _evaluated_once(child)
        case ast.BoolOp(values=[child, *_]) | ast.Assign(value=child) | ast.AugAssign(value=child):
            yield from _evaluated_once(child)
        case ast.Return() | ast.Expr() | ast.keyword() | ast.expr():
            if not isinstance(node, (ast.Lambda, *COMPREHENSIONS)):
                for part in ast.iter_child_nodes(node):
                    yield from _evaluated_once(part)


def _nameable(statement: ast.stmt) -> list[ast.expr]:
    whole = statement.value if isinstance(statement, ast.Assign | ast.Expr) else None
    return [
        node
        for node in _evaluated_once(statement)
        if isinstance(node, WORTH_A_NAME)
        and node is not whole
        and not contains(TIED_TO_SCOPE, node)
        and not mentioned(node) & {"super", "__name__"}
    ]


def extract_variables(tree: ast.Module, copier: Copier) -> None:
    for _, block in list(blocks(tree)):
        for statement in list(block):
            if (values := _nameable(statement)) and copier.rng.random() < 0.6:
                value, name = copier.rng.choice(values), copier.name()
                substitute(statement, value, ast.Name(name, ast.Load()))
                at = block.index(statement)
                block[at:at] = statements("{name} = {value}", name=name, value=value)


def inline_variables(tree: ast.Module, copier: Copier) -> None:
    for scope, block in list(blocks(tree)):
        uses = Counter(node.id for node in walk(scope) if isinstance(node, ast.Name))
        for statement, following in list(pairwise(block)):
            match statement:
                case ast.Assign(targets=[ast.Name(id=name)]) if uses[name] == 2:
                    for node in list(_evaluated_once(following)):
                        if isinstance(node, ast.Name) and node.id == name:
                            substitute(following, node, statement.value)
                            block.remove(statement)


def extract_functions(tree: ast.Module, copier: Copier) -> None:
    """Move a run of statements out of each function, then some expressions."""
    helpers: list[ast.stmt] = []
    for function in [node for node in walk(tree) if isinstance(node, ast.FunctionDef)]:
        helpers += _extract_run(function, copier)
    nested = {s for f in walk(tree) if type(f) is ast.FunctionDef for s in walk(*f.body)}
    for scope, block in list(blocks(tree)):
        for statement in block if scope not in nested else ():
            if (values := _nameable(statement)) and copier.rng.random() < 0.3:
                value = values[0]
                inputs = sorted((mentioned(value) - bound(value)) & local_names(scope))
                call = f"{copier.name()}({', '.join(inputs)})"
                helpers += statements("def {call}: return {value}", call=call, value=value)
                substitute(statement, value, ast.parse(call, mode="eval").body)
    top = after_imports(tree)
    tree.body[top:top] = helpers


def _extract_run(function: ast.FunctionDef, copier: Copier) -> list[ast.stmt]:
    body, local = function.body, local_names(function)
    for start in copier.rng.sample(range(len(body)), len(body)):
        stop = start + copier.rng.randint(1, 4)
        run, before, after = body[start:stop], body[:start], body[stop:]
        size = sum(isinstance(node, ast.stmt) for node in walk(*run))
        if size < 3 or not (before or after) or contains(TIED_TO_SCOPE, *run):
            continue
        ready = bound(function.args, *(s for s in before if isinstance(s, ast.Assign)))
        ready -= bound(*(node for node in walk(*before) if isinstance(node, COMPREHENSIONS)))
        inputs = mentioned(*run) & local & bound(function.args, *before)
        outputs = bound(*run) & mentioned(*after)
        assigned = bound(*(t for s in run if isinstance(s, ast.Assign) for t in s.targets))
        if inputs - ready or outputs - inputs - assigned or bound(*run) - local:
            continue  # a variable might have no value yet, or is a global
        call = f"{copier.name()}({', '.join(sorted(inputs))})"
        results = ", ".join(sorted(outputs))
        (helper,) = statements(f"def {call}: return {results}")
        assert isinstance(helper, ast.FunctionDef)
        helper.body = run + (helper.body if outputs else [])
        body[start:stop] = statements(f"{results} = {call}" if outputs else call)
        return [helper]
    return []


def inline_functions(tree: ast.Module, copier: Copier) -> None:
    """Replace each function that is called once, and returns only at its end, by its body."""
    for function in [node for node in tree.body if isinstance(node, ast.FunctionDef)]:
        uses = [n for n in walk(tree) if isinstance(n, ast.Name) and n.id == function.name]
        last = function.body[-1]
        steps = function.body[:-1] if isinstance(last, ast.Return) else function.body
        tied = contains((ast.Return, ast.Yield, ast.YieldFrom, *SCOPING), *steps)
        if len(uses) != 1 or tied or function.decorator_list or uses[0] in walk(function):
            continue
        for scope, block in list(blocks(tree)):
            for statement in list(block):
                for call in list(_evaluated_once(statement)):
                    if (
                        isinstance(call, ast.Call)
                        and call.func is uses[0]
                        and _fits(call, function)
                    ):
                        body, result = _expand(function, call, scope, copier)
                        substitute(statement, call, result)
                        unused = isinstance(statement, ast.Expr) and statement.value is result
                        at = block.index(statement)
                        block[at:at] = body
                        if unused and body and isinstance(result, ast.Constant):
                            block.remove(statement)
                        tree.body.remove(function)


def _fits(call: ast.Call, function: ast.FunctionDef) -> bool:
    parameters = sum(isinstance(node, ast.arg) for node in walk(function.args))
    plain = not call.keywords and not contains((ast.Starred,), call)
    return plain and len(call.args) == len(function.args.args) == parameters


def _expand(
    function: ast.FunctionDef, call: ast.Call, caller: ast.AST, copier: Copier
) -> tuple[list[ast.stmt], ast.expr]:
    """The statements and the final value of a call, with clashing variables renamed."""
    own = set(walk(function))
    taken = {n.id for n in walk(caller) if isinstance(n, ast.Name) and n not in own}
    names = {name: copier.name() for name in sorted(bound(function) & taken)}
    setup = []
    for parameter, argument in zip(function.args.args, call.args, strict=True):
        if isinstance(argument, ast.Name) and parameter.arg not in bound(*function.body):
            names[parameter.arg] = argument.id
            if argument.id in bound(*function.body):
                names.setdefault(argument.id, copier.name())
        else:
            name = names.get(parameter.arg, parameter.arg)
            setup += statements("{name} = {value}", name=name, value=argument)

    def respell(node: ast.AST) -> None:
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names.get(node.arg, node.arg)

    copy = deepcopy(function)
    replace(copy, respell)
    *steps, last = copy.body
    if isinstance(last, ast.Return):
        return setup + steps, last.value or ast.Constant(None)
    return setup + copy.body, ast.Constant(None)
