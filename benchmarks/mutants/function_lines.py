"""Reads a module on standard input, and prints the first and last line of each function in it."""

import ast
import json
import sys

if __name__ == "__main__":
    nodes = ast.walk(ast.parse(sys.stdin.buffer.read()))
    functions = [node for node in nodes if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))]
    print(json.dumps([[node.lineno, node.end_lineno] for node in functions]))
