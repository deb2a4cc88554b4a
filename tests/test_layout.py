"""No import runs in a circle, and no folder reaches for another's private names."""

import ast
import graphlib
from importlib.util import resolve_name

from checks.book import ROOT

FOLDERS = ("companion", "checks", "website", "benchmarks")
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in FOLDERS
    for path in (ROOT / folder).rglob("*.py")
}


def package_of(module):
    return ".".join(FILES[module].relative_to(ROOT).parent.parts)


def imports(module):
    """The full name of each thing of the project's that it imports."""
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package_of(module))
            names = [f"{source}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name for name in names if name.startswith(FOLDERS))


def test_no_import_runs_in_a_circle():
    needs = {
        module: {name if name in FILES else name.rpartition(".")[0] for name in imports(module)}
        for module in FILES
    }
    order = [*graphlib.TopologicalSorter(needs).static_order()]  # which refuses a circle
    assert order.index("companion.spectrum") < order.index("companion.solver")


def test_a_private_name_is_used_only_within_its_own_folder():
    trespasses = [
        f"{module} imports {name}"
        for module in FILES
        for name in imports(module)
        if "._" in name and not f"{package_of(module)}.".startswith(name.rpartition("._")[0] + ".")
    ]
    assert trespasses == []
